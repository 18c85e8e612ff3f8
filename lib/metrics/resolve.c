#include "metrics/resolve.h"

static struct resolved_entry *place_for(struct resolution *resolution,
					const struct described_metric *metric)
{
	struct resolved_section *section = table_intern(&resolution->by_name, resolution->arena,
							metric->section, sizeof(*section));
	struct resolved_entry *entry =
		table_intern(&section->by_name, resolution->arena, metric->name, sizeof(*entry));

	if (!section->first) {
		*(resolution->last ? &resolution->last->next : &resolution->first) = section;
		resolution->last = section;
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
		validate_rst(validator, metric->name, rst.value);
	if (rst.origin == FROM_EDIT && metric->rst.text.len &&
	    !str_equal(metric->rst.text, rst.value.text))
		validate_edited(validator, metric, rst.value);
}

static bool say_the_same(const struct entry_fields *a, const struct entry_fields *b)
{
	return str_equal(a->rst.value.text, b->rst.value.text) &&
	       str_equal(a->plain.value.text, b->plain.value.text);
}

static void resolve(struct resolution *resolution, const struct described_metric *metric,
		    struct description_validator *validator)
{
	struct entry_fields fields = entry_resolve(&resolution->sources, metric, resolution->arena);
	bool has_rst = cited_is_present(fields.rst.value);
	struct resolved_entry *entry;

	validate_choice(validator, metric, fields.rst);
	if (!has_rst && (!cited_is_present(fields.unit.value) || fields.unit.origin == FROM_TABLE))
		return;
	entry = place_for(resolution, metric);
	if (entry->metric && !has_rst)
		return;
	if (entry->metric && !say_the_same(&entry->fields, &fields))
		validate_overruled(validator, entry->metric, metric);
	entry->metric = metric;
	entry->fields = fields;
}

/* The next run would find these units in this one's General section. Now one run is enough. */
static void share_general_units(const struct resolution *resolution)
{
	const struct resolved_section *general = table_find(&resolution->by_name, GENERAL_SECTION);

	for (struct resolved_section *section = resolution->first; general && section;
	     section = section->next) {
		for (struct resolved_entry *each = section->first; each; each = each->next) {
			const struct resolved_entry *twin =
				table_find(&general->by_name, each->name);

			if (twin && !cited_is_present(each->fields.unit.value))
				each->fields.unit =
					(struct entry_field){twin->fields.unit.value, FROM_GENERAL};
		}
	}
}

void resolve_all(struct resolution *resolution, const described_list *metrics,
		 struct description_validator *validator)
{
	for (size_t i = 0; i < metrics->count; i++) {
		validate_coverage(validator, &metrics->at[i]);
		if (metrics->at[i].described)
			resolve(resolution, &metrics->at[i], validator);
	}
	if (!resolution->sources.is_kept_by_hand)
		share_general_units(resolution);
}

/* The metric's rst in the previous file, if nothing better than plain text takes its place. */
static struct cited lost_rst(const struct resolution *resolution,
			     const struct described_metric *metric)
{
	const struct tree *previous = resolution->sources.previous;
	const struct node *entry = catalog_entry(previous, metric->section, metric->name);
	struct cited old = cite(node_get(entry, "rst"), previous->file);
	const struct resolved_section *section = table_find(&resolution->by_name, metric->section);
	const struct resolved_entry *new =
		section ? table_find(&section->by_name, metric->name) : NULL;

	if (!metric->described || (new && (new->fields.rst.origin != FROM_PLAIN ||
					   str_equal(new->fields.rst.value.text, old.text))))
		return (struct cited){0};
	return old;
}

bool resolve_check_no_rst_is_lost(const struct resolution *resolution,
				  const described_list *metrics, struct error *error)
{
	for (size_t i = 0; i < metrics->count; i++) {
		struct cited lost = lost_rst(resolution, &metrics->at[i]);

		if (lost.text.len)
			return FAIL(
				error, lost.file, lost.line,
				"this rst would be lost, because the docs file %.*s is missing; "
				"correct its name or, to do without docs, create it empty",
				STR_ARG(resolution->sources.docs->file));
	}
	return true;
}

static void put_field(struct tree *catalog, const struct resolution *resolution,
		      const struct resolved_entry *entry, const char *key, struct entry_field field)
{
	catalog_put(catalog, resolution->arena, entry->metric->section, entry->name, key,
		    field.value);
}

static struct tree to_catalog(const struct resolution *resolution, bool only_from_panel)
{
	struct tree catalog = {0};

	for (const struct resolved_section *section = resolution->first; section;
	     section = section->next) {
		for (const struct resolved_entry *each = section->first; each; each = each->next) {
			put_field(&catalog, resolution, each, "plain", each->fields.plain);
			if (!only_from_panel || each->fields.rst.origin == FROM_PANEL)
				put_field(&catalog, resolution, each, "rst", each->fields.rst);
			if (!only_from_panel || each->fields.unit.origin == FROM_PANEL)
				put_field(&catalog, resolution, each, "unit", each->fields.unit);
		}
	}
	return catalog;
}

struct tree resolve_to_catalog(const struct resolution *resolution)
{
	return to_catalog(resolution, false);
}

struct tree resolve_to_docs(const struct resolution *resolution)
{
	return to_catalog(resolution, true);
}

struct tree resolve_docs_of(const struct tree *catalog, struct arena *arena,
			    struct description_validator *validator)
{
	struct tree docs = {0};

	FOR_CHILDREN (section, catalog->root) {
		FOR_CHILDREN (entry, section) {
			struct entry_field rst = entry_rst(entry, catalog->file, arena);

			if (rst.origin == FROM_EDIT)
				validate_rst(validator, node_key(entry), rst.value);
			catalog_put(&docs, arena, node_key(section), node_key(entry), "rst",
				    rst.value);
			catalog_put(&docs, arena, node_key(section), node_key(entry), "unit",
				    cite(node_get(entry, "unit"), catalog->file));
		}
	}
	return docs;
}
