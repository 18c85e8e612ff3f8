#include "metrics/panel.h"

#include "row/path.h"

/* A table's mention of a metric. Those of one name form a list. */
struct listing {
	struct str name;
	struct str section;
	uint32_t line;
	struct listing *same_name, *last_of_name;
	struct listing *next;
};

struct panel {
	struct panels *panels;
	struct arena *scratch;
	struct str file;
	struct table by_name;
	struct listing *first, **end;
};

struct value value_of(const struct node *node, struct str file)
{
	if (!node_has_text(node))
		return (struct value){0};
	return (struct value){node->value, node->tag, node->type, file, node->line};
}

static struct value keep(const struct panel *panel, const struct node *node)
{
	struct value value = value_of(node, panel->file);

	value.text = arena_copy(&panel->panels->arena, value.text);
	value.tag = arena_copy(&panel->panels->arena, value.tag);
	return value;
}

static struct str section_of(const struct panel *panel, const struct node *table)
{
	const struct node *id = node_get(table, "id");
	const struct node *name = NULL;
	struct buf segment = {0};
	struct str section;

	if (node_has_text(id) && str_is_digits(id->value))
		name = node_find_unmarked(panel->panels->sections, id->value);
	if (!name)
		name = node_get(table, "title");
	if (node_has_text(name))
		segment_encode(&segment, name->value, false);
	section = segment.len ? arena_copy(&panel->panels->arena, buf_str(&segment))
			      : GENERAL_SECTION;
	buf_free(&segment);
	return section;
}

static void add_listing(struct panel *panel, struct str section, const struct node *metric)
{
	struct listing *listing = ARENA_NEW(panel->scratch, struct listing);
	struct listing *earlier;

	*listing = (struct listing){metric->key, section, metric->line, .last_of_name = listing};
	earlier = table_add(&panel->by_name, panel->scratch, listing);
	if (earlier) {
		earlier->last_of_name->same_name = listing;
		earlier->last_of_name = listing;
	}
	*panel->end = listing;
	panel->end = &listing->next;
}

static void read_table(struct panel *panel, const struct node *table)
{
	const struct node *metrics = node_get(table, "metric");
	struct str section;

	if (!metrics || metrics->type != TYPE_MAP)
		return;
	section = section_of(panel, table);
	FOR_CHILDREN (metric, metrics)
		add_listing(panel, section, metric);
}

static struct metric new_metric(const struct panel *panel, struct str name, uint32_t line)
{
	return (struct metric){GENERAL_SECTION, arena_copy(&panel->panels->arena, name),
			       .file = panel->file, .line = line};
}

static void add_description(const struct panel *panel, const struct node *description)
{
	const struct listing *listing = table_find(&panel->by_name, description->key);
	struct metric metric = new_metric(panel, description->key, description->line);
	bool has_parts = description->type == TYPE_MAP;

	metric.described = true;
	metric.listed = listing != NULL;
	metric.plain = keep(panel, has_parts ? node_get(description, "plain") : description);
	metric.rst = keep(panel, node_get(description, "rst"));
	metric.unit = keep(panel, node_get(description, "unit"));
	do {
		if (listing)
			metric.section = listing->section;
		VEC_PUSH(panel->panels->metrics, metric);
	} while (listing && (listing = listing->same_name));
}

static void add_undescribed(const struct panel *panel, const struct node *descriptions)
{
	for (const struct listing *listing = panel->first; listing; listing = listing->next) {
		struct metric metric;

		if (node_find(descriptions, listing->name))
			continue;
		metric = new_metric(panel, listing->name, listing->line);
		metric.section = listing->section;
		metric.listed = true;
		VEC_PUSH(panel->panels->metrics, metric);
	}
}

void panels_add(struct panels *panels, const struct tree *tree, struct arena *scratch)
{
	const struct node *config = node_get(tree->root, "Panel Config");
	const struct node *descriptions = node_get(config, "metrics_description");
	struct panel panel = {panels, scratch, arena_copy(&panels->arena, tree->file),
			      .end = &panel.first};

	FOR_CHILDREN (source, node_get(config, "data source"))
		FOR_CHILDREN (table, source)
			read_table(&panel, table);
	if (descriptions && descriptions->type != TYPE_MAP)
		descriptions = NULL;
	FOR_CHILDREN (description, descriptions)
		add_description(&panel, description);
	add_undescribed(&panel, descriptions);
}

void panels_free(struct panels *panels)
{
	free(panels->metrics.at);
	arena_free(&panels->arena);
}
