#include "metrics/panel_descriptions.h"

#include "base/filename.h"
#include "format/load_tree.h"
#include "metrics/panel.h"
#include "model/expect_shape.h"
#include "row/path.h"

/* A table's mention of a metric. Those of one name form a list. */
struct listing {
	struct str name;
	const struct described_table *table;
	const struct node *metric;
	struct listing *same_name, *last_of_name;
	struct listing *next;
};

struct panel_reading {
	described_list *metrics;
	struct arena *arena;
	const struct node *sections;
	struct str file;
	struct arena scratch;
	struct table by_name;
	struct listing *first, **end;
};

struct located_scalar located_scalar_of(const struct node *node, struct str file)
{
	if (!node_has_text(node))
		return (struct located_scalar){0};
	return (struct located_scalar){node_value(node), node_tag(node), node->type, file,
				       node->line};
}

static bool check_sections(const struct shape_check *shape, const struct node *map)
{
	FOR_CHILDREN (entry, map) {
		bool is_id = str_is_digits(segment_unmarked(node_key(entry)));

		if (!is_id && !map->parent && entry->type == TYPE_MAP) {
			if (!check_sections(shape, entry))
				return false;
		} else if (!is_id || !node_has_text(entry)) {
			return SHAPE_FAIL(shape, entry,
					  "expected a table's id and a section's name, "
					  "as in '701: Launch statistics'");
		}
	}
	return true;
}

/* The architecture's own map, or else that of its first family, or else the common one. */
static const struct node *sections_for(const struct tree *sections, struct str architecture)
{
	const struct node *own = node_find(sections->root, architecture);

	if (own && own->type == TYPE_MAP)
		return own;
	FOR_CHILDREN (entry, sections->root)
		if (entry->type == TYPE_MAP &&
		    panel_architecture_covers(node_key(entry), architecture))
			return entry;
	return sections->root;
}

bool descriptions_load_sections(struct tree *sections, struct arena *arena, const char *file,
				struct error *error)
{
	struct buf installed = {0};
	bool ok;

	if (!file)
		filename_of_data(&installed, "sections.yaml");
	ok = load_file(sections, arena, file ? file : buf_cstr(&installed), error) &&
	     expect_type(&(struct shape_check){sections->file, error}, sections->root, TYPE_MAP,
			 "the map of sections") &&
	     check_sections(&(struct shape_check){sections->file, error}, sections->root);
	buf_free(&installed);
	return ok;
}

static struct located_scalar keep(const struct panel_reading *reading, const struct node *node)
{
	struct located_scalar value = located_scalar_of(node, reading->file);

	if (!located_is_present(value))
		return value;
	value.text = arena_copy(reading->arena, value.text);
	value.tag = value.tag.len ? arena_copy(reading->arena, value.tag) : STR_NONE;
	return value;
}

static struct str keep_as_segment(const struct panel_reading *reading, const struct node *name)
{
	struct buf segment = {0};

	if (node_has_text(name))
		segment_encode(&segment, node_value(name), false);
	return arena_take(reading->arena, &segment);
}

static const struct described_table *describe_table(const struct panel_reading *reading,
						    const struct node *node)
{
	struct described_table *table = ARENA_NEW(reading->arena, struct described_table);
	struct str id = node_get_text(node, "id");
	const struct node *mapped =
		str_is_digits(id) ? node_find_unmarked(reading->sections, id) : NULL;

	table->title = keep_as_segment(reading, node_get(node, "title"));
	table->section = mapped ? keep_as_segment(reading, mapped) : table->title;
	if (table->section.len == 0)
		table->section = GENERAL_SECTION;
	return table;
}

static void add_listing(struct panel_reading *reading, const struct described_table *table,
			const struct node *metric)
{
	struct listing *listing = ARENA_NEW(&reading->scratch, struct listing);
	struct listing *earlier;

	*listing = (struct listing){node_key(metric), table, metric, .last_of_name = listing};
	earlier = table_add(&reading->by_name, &reading->scratch, listing);
	if (earlier) {
		earlier->last_of_name->same_name = listing;
		earlier->last_of_name = listing;
	}
	*reading->end = listing;
	reading->end = &listing->next;
}

static void read_table(struct panel_reading *reading, const struct node *table)
{
	const struct node *metrics = panel_mapping(table, "metric");
	const struct described_table *described = metrics ? describe_table(reading, table) : NULL;

	FOR_CHILDREN (metric, metrics)
		add_listing(reading, described, metric);
}

static struct described_metric new_metric(const struct panel_reading *reading,
					  const struct node *node)
{
	return (struct described_metric){GENERAL_SECTION,
					 arena_copy(reading->arena, node_key(node)),
					 .file = reading->file, .line = node->line};
}

static void take_listing(const struct panel_reading *reading, struct described_metric *metric,
			 const struct listing *listing)
{
	metric->table = listing->table;
	metric->section = listing->table->section;
	metric->table_unit = keep(reading, panel_unit(listing->metric));
}

static void add_description(const struct panel_reading *reading, const struct node *description)
{
	const struct listing *listing = table_find(&reading->by_name, node_key(description));
	struct described_metric metric = new_metric(reading, description);
	bool has_parts = description->type == TYPE_MAP;

	metric.described = true;
	metric.plain = keep(reading, has_parts ? node_get(description, "plain") : description);
	metric.rst = keep(reading, node_get(description, "rst"));
	metric.unit = keep(reading, node_get(description, "unit"));
	do {
		if (listing)
			take_listing(reading, &metric, listing);
		VEC_PUSH(*reading->metrics, metric);
	} while (listing && (listing = listing->same_name));
}

static void add_undescribed(const struct panel_reading *reading, const struct node *descriptions)
{
	for (const struct listing *listing = reading->first; listing; listing = listing->next) {
		struct described_metric metric;

		if (node_find(descriptions, listing->name))
			continue;
		metric = new_metric(reading, listing->metric);
		take_listing(reading, &metric, listing);
		VEC_PUSH(*reading->metrics, metric);
	}
}

void descriptions_add(described_list *metrics, struct arena *arena, const struct tree *sections,
		      struct str architecture, const struct tree *document)
{
	const struct node *panel = panel_of(document);
	const struct node *descriptions = panel_mapping(panel, "metrics_description");
	struct panel_reading reading = {metrics, arena, sections_for(sections, architecture),
					arena_copy(arena, document->file), .end = &reading.first};

	FOR_TABLES (table, panel)
		read_table(&reading, table);
	FOR_CHILDREN (description, descriptions)
		add_description(&reading, description);
	add_undescribed(&reading, descriptions);
	arena_free(&reading.scratch);
}
