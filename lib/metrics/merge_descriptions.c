#include "metrics/merge_descriptions.h"

#include "metrics/panel.h"
#include "metrics/rst.h"
#include "metrics/unit_spelling.h"

/* The value as a string, whatever type it had. Empty text counts as none. */
static struct entry_field as_text(struct located_scalar value, enum field_origin origin)
{
	if (value.text.len == 0)
		value = (struct located_scalar){0};
	value.type = TYPE_STR;
	value.tag = STR_NONE;
	return (struct entry_field){value, origin};
}

static struct entry_field escaped(struct located_scalar plain, struct arena *arena)
{
	struct buf text = {0};

	if (plain.text.len)
		rst_add_escaped(&text, plain.text);
	plain.text = arena_take(arena, &text);
	return as_text(plain, FROM_PLAIN);
}

static struct entry_field generated_rst(const struct entry_sources *sources,
					const struct described_metric *metric, struct arena *arena)
{
	struct located_scalar in_docs;

	if (metric->rst.text.len)
		return as_text(metric->rst, FROM_PANEL);
	in_docs = catalog_look_up(sources->docs, sources->pending, metric, "rst");
	return in_docs.text.len ? as_text(in_docs, FROM_DOCS) : escaped(metric->plain, arena);
}

static struct entry_field generated_unit(const struct entry_sources *sources,
					 const struct described_metric *metric)
{
	struct entry_field unit = {metric->unit, FROM_PANEL};

	if (!located_is_present(unit.value))
		unit = (struct entry_field){
			catalog_look_up(sources->previous, NULL, metric, "unit"), FROM_PREVIOUS};
	if (!located_is_present(unit.value))
		unit = (struct entry_field){
			catalog_look_up(sources->docs, sources->pending, metric, "unit"),
			FROM_DOCS};
	return unit;
}

/*
 * An existing entry's rst or, if it has none, its plain text as RST. An rst counts as edited by
 * hand unless it equals the plain text, as it is or escaped.
 */
static struct entry_field entry_rst(const struct node *entry, struct str file, struct arena *arena)
{
	struct located_scalar plain = located_scalar_of(node_get(entry, "plain"), file);
	struct located_scalar rst = located_scalar_of(node_get(entry, "rst"), file);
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
	    str_equal(metric->plain.text, node_get_text(entry, "plain")))
		return old;
	return escaped(metric->plain, arena);
}

static struct entry_field kept_unit(const struct described_metric *metric, struct arena *arena)
{
	struct entry_field unit = {metric->unit, FROM_PANEL};
	struct buf text = {0};

	if (!located_is_present(unit.value))
		unit = (struct entry_field){metric->table_unit, FROM_TABLE};
	if (unit.value.text.len == 0)
		return unit;
	unit_spelling_expand(&text, unit.value.text);
	unit.value.text = arena_take(arena, &text);
	return unit;
}

/* By the precedence in descmerge(1). Texts that have to be made go into the arena. */
static struct entry_fields entry_resolve(const struct entry_sources *sources,
					 const struct described_metric *metric, struct arena *arena)
{
	if (!sources->is_kept_by_hand)
		return (struct entry_fields){.rst = generated_rst(sources, metric, arena),
					     .unit = generated_unit(sources, metric)};
	return (struct entry_fields){as_text(metric->plain, FROM_PANEL),
				     kept_rst(sources->previous, metric, arena),
				     kept_unit(metric, arena)};
}

static struct merged_entry *place_for(struct merged_descriptions *merged,
				      const struct described_metric *metric)
{
	struct merged_section *section =
		table_intern(&merged->by_name, merged->arena, metric->section, sizeof(*section));
	struct merged_entry *entry =
		table_intern(&section->by_name, merged->arena, metric->name, sizeof(*entry));

	if (!section->first) {
		*(merged->last ? &merged->last->next : &merged->first) = section;
		merged->last = section;
	}
	if (!entry->metric) {
		*(section->last ? &section->last->next : &section->first) = entry;
		section->last = entry;
	}
	return entry;
}

static void validate_choice(struct description_validator *validator,
			    const struct described_metric *metric, struct entry_field rst)
{
	if (rst.origin != FROM_PLAIN && rst.origin != FROM_PREVIOUS)
		description_check_rst(validator, metric->name, rst.value);
	if (rst.origin == FROM_EDIT && metric->rst.text.len &&
	    !str_equal(metric->rst.text, rst.value.text))
		description_warn_edited(validator, metric, rst.value);
}

static bool say_the_same(const struct entry_fields *a, const struct entry_fields *b)
{
	return str_equal(a->rst.value.text, b->rst.value.text) &&
	       str_equal(a->plain.value.text, b->plain.value.text);
}

static void resolve(struct merged_descriptions *merged, const struct described_metric *metric,
		    struct description_validator *validator)
{
	struct entry_fields fields = entry_resolve(&merged->sources, metric, merged->arena);
	bool has_rst = located_is_present(fields.rst.value);
	struct merged_entry *entry;

	validate_choice(validator, metric, fields.rst);
	description_check_unit(
		validator, metric,
		fields.unit.origin == FROM_TABLE ? (struct located_scalar){0} : fields.unit.value,
		catalog_look_up(merged->sources.docs, merged->sources.pending, metric, "unit"));
	if (!has_rst &&
	    (!located_is_present(fields.unit.value) || fields.unit.origin == FROM_TABLE))
		return;
	entry = place_for(merged, metric);
	if (entry->metric && !has_rst)
		return;
	if (entry->metric && !say_the_same(&entry->fields, &fields))
		description_warn_overruled(validator, entry->metric, metric);
	entry->metric = metric;
	entry->fields = fields;
}

/*
 * An entry without a unit takes that of the same metric in General. A second run would find it
 * there in the first one's output, and the two runs must agree.
 */
static void share_general_units(const struct merged_descriptions *merged)
{
	const struct merged_section *general = table_find(&merged->by_name, GENERAL_SECTION);

	for (struct merged_section *section = merged->first; general && section;
	     section = section->next) {
		for (struct merged_entry *each = section->first; each; each = each->next) {
			const struct merged_entry *twin = table_find(&general->by_name, each->name);

			if (twin && !located_is_present(each->fields.unit.value))
				each->fields.unit =
					(struct entry_field){twin->fields.unit.value, FROM_GENERAL};
		}
	}
}

void merge_descriptions(struct merged_descriptions *merged, const described_list *metrics,
			struct description_validator *validator)
{
	for (size_t i = 0; i < metrics->count; i++) {
		description_check_coverage(validator, &metrics->at[i]);
		if (metrics->at[i].described)
			resolve(merged, &metrics->at[i], validator);
	}
	description_check_previous(validator, metrics, merged->sources.previous);
	if (!merged->sources.is_kept_by_hand)
		share_general_units(merged);
}

/* The metric's rst in the previous file, if nothing better than plain text takes its place. */
static struct located_scalar lost_rst(const struct merged_descriptions *merged,
				      const struct described_metric *metric)
{
	const struct tree *previous = merged->sources.previous;
	const struct node *entry = catalog_entry(previous, metric->section, metric->name);
	struct located_scalar old = located_scalar_of(node_get(entry, "rst"), previous->file);
	const struct merged_section *section = table_find(&merged->by_name, metric->section);
	const struct merged_entry *new =
		section ? table_find(&section->by_name, metric->name) : NULL;

	if (!metric->described || (new && (new->fields.rst.origin != FROM_PLAIN ||
					   str_equal(new->fields.rst.value.text, old.text))))
		return (struct located_scalar){0};
	return old;
}

bool merged_check_no_rst_is_lost(const struct merged_descriptions *merged,
				 const described_list *metrics, struct error *error)
{
	for (size_t i = 0; i < metrics->count; i++) {
		struct located_scalar lost = lost_rst(merged, &metrics->at[i]);

		if (lost.text.len)
			return FAIL(
				error, lost.file, lost.line,
				"this rst would be lost, because the docs file %.*s is missing; "
				"correct its name or, to do without docs, create it empty",
				STR_ARG(merged->sources.docs->file));
	}
	return true;
}

static void put_field(struct tree *catalog, const struct merged_descriptions *merged,
		      const struct merged_entry *entry, const char *key, struct entry_field field)
{
	catalog_put(catalog, merged->arena, entry->metric->section, entry->name, key, field.value);
}

static struct tree to_catalog(const struct merged_descriptions *merged, bool only_from_panel)
{
	struct tree catalog = {0};

	for (const struct merged_section *section = merged->first; section;
	     section = section->next) {
		for (const struct merged_entry *each = section->first; each; each = each->next) {
			put_field(&catalog, merged, each, "plain", each->fields.plain);
			if (!only_from_panel || each->fields.rst.origin == FROM_PANEL)
				put_field(&catalog, merged, each, "rst", each->fields.rst);
			if (!only_from_panel || each->fields.unit.origin == FROM_PANEL)
				put_field(&catalog, merged, each, "unit", each->fields.unit);
		}
	}
	return catalog;
}

struct tree merged_to_catalog(const struct merged_descriptions *merged)
{
	return to_catalog(merged, false);
}

struct tree merged_to_docs(const struct merged_descriptions *merged)
{
	return to_catalog(merged, true);
}

struct tree catalog_to_docs(const struct tree *catalog, struct arena *arena,
			    struct description_validator *validator)
{
	struct tree docs = {0};

	FOR_CHILDREN (section, catalog->root) {
		FOR_CHILDREN (entry, section) {
			struct entry_field rst = entry_rst(entry, catalog->file, arena);

			if (rst.origin == FROM_EDIT)
				description_check_rst(validator, node_key(entry), rst.value);
			catalog_put(&docs, arena, node_key(section), node_key(entry), "rst",
				    rst.value);
			catalog_put(&docs, arena, node_key(section), node_key(entry), "unit",
				    located_scalar_of(node_get(entry, "unit"), catalog->file));
		}
	}
	return docs;
}
