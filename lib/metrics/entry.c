#include "metrics/entry.h"

#include "metrics/escape.h"
#include "metrics/panel.h"

/* Whatever type its source gave it. Empty text counts as none. */
static struct entry_field as_text(struct cited value, enum field_origin origin)
{
	if (value.text.len == 0)
		value = (struct cited){0};
	value.type = TYPE_STR;
	value.tag = STR_NONE;
	return (struct entry_field){value, origin};
}

static struct entry_field escaped(struct cited plain, struct arena *arena)
{
	struct buf text = {0};

	if (plain.text.len)
		rst_add_escaped(&text, plain.text);
	plain.text = arena_copy(arena, buf_str(&text));
	buf_free(&text);
	return as_text(plain, FROM_PLAIN);
}

static struct entry_field generated_rst(const struct entry_sources *sources,
					const struct described_metric *metric, struct arena *arena)
{
	struct cited in_docs;

	if (metric->rst.text.len)
		return as_text(metric->rst, FROM_PANEL);
	in_docs = catalog_look_up(sources->docs, sources->pending, metric, "rst");
	return in_docs.text.len ? as_text(in_docs, FROM_DOCS) : escaped(metric->plain, arena);
}

static struct entry_field generated_unit(const struct entry_sources *sources,
					 const struct described_metric *metric)
{
	struct entry_field unit = {metric->unit, FROM_PANEL};

	if (!cited_is_present(unit.value))
		unit = (struct entry_field){
			catalog_look_up(sources->previous, NULL, metric, "unit"), FROM_PREVIOUS};
	if (!cited_is_present(unit.value))
		unit = (struct entry_field){
			catalog_look_up(sources->docs, sources->pending, metric, "unit"),
			FROM_DOCS};
	return unit;
}

/* The escaped plain text is what we write ourselves, so that is no edit either. */
struct entry_field entry_rst(const struct node *entry, struct str file, struct arena *arena)
{
	struct cited plain = cite(node_get(entry, "plain"), file);
	struct cited rst = cite(node_get(entry, "rst"), file);
	struct entry_field made = escaped(plain, arena);

	if (rst.text.len == 0)
		return made;
	if (str_equal(rst.text, plain.text) || str_equal(rst.text, made.value.text))
		return as_text(rst, FROM_PREVIOUS);
	return as_text(rst, FROM_EDIT);
}

static struct entry_field kept_rst(const struct tree *previous,
				   const struct described_metric *metric, struct arena *arena)
{
	const struct node *entry = catalog_entry(previous, metric->section, metric->name);
	struct entry_field old = entry_rst(entry, previous->file, arena);

	if (old.origin == FROM_EDIT)
		return old;
	if (metric->rst.text.len)
		return as_text(metric->rst, FROM_PANEL);
	if (metric->plain.text.len == 0 ||
	    str_equal(metric->plain.text, panel_text(entry, "plain")))
		return old;
	return escaped(metric->plain, arena);
}

static struct entry_field kept_unit(const struct described_metric *metric, struct arena *arena)
{
	struct entry_field unit = {metric->unit, FROM_PANEL};
	struct buf text = {0};
	struct str words;

	if (!cited_is_present(unit.value))
		unit = (struct entry_field){metric->table_unit, FROM_TABLE};
	if (unit.value.text.len == 0 || !panel_unit_is_normalized(unit.value.text, &words))
		return unit;
	buf_add(&text, words);
	buf_add_cstr(&text, " per Normalization Unit");
	unit.value.text = arena_copy(arena, buf_str(&text));
	buf_free(&text);
	return unit;
}

struct entry_fields entry_resolve(const struct entry_sources *sources,
				  const struct described_metric *metric, struct arena *arena)
{
	if (!sources->is_kept_by_hand)
		return (struct entry_fields){.rst = generated_rst(sources, metric, arena),
					     .unit = generated_unit(sources, metric)};
	return (struct entry_fields){as_text(metric->plain, FROM_PANEL),
				     kept_rst(sources->previous, metric, arena),
				     kept_unit(metric, arena)};
}
