/*
 * The parts of a panel config. Those that are missing or have another shape hold nothing.
 *
 *     Panel Config:
 *       id: 200
 *       data source:
 *       - metric_table: {id: 201, header: {...}, metric: {NAME: {COLUMN: equation or text}}}
 */
#ifndef CONFTSV_METRICS_PANEL_H
#define CONFTSV_METRICS_PANEL_H

#include "model/tree.h"

/* A panel's tables have the ids from its own up to the next multiple of this. */
enum { PANEL_ID_STEP = 100 };

/* NULL if the document is no panel. */
static inline const struct node *panel_of(const struct tree *tree)
{
	return node_get(tree->root, "Panel Config");
}

/* Whether the file is an outline to copy from, which looks like a panel and is none. */
static inline bool panel_is_template(struct str file)
{
	return str_ends(file, STR("_template.yaml"));
}

/* A table's key is its type. `break` does not leave this loop. */
#define FOR_TABLES(table, panel) \
	FOR_CHILDREN (table##_source, node_get(panel, "data source")) \
		FOR_CHILDREN (table, table##_source)

/* The child under the key, or NULL unless it is a mapping. */
const struct node *panel_mapping(const struct node *parent, const char *key);

/* The id of a panel or table. False unless it is a whole number. */
bool panel_id(const struct node *node, uint32_t *id);

/* False for placeholder_range, which stands among a table's metrics and is none. */
bool panel_is_metric(const struct node *entry);

/* Such a panel is outside the template. */
bool panel_is_experimental(const struct node *panel);

/* Whether a metric's entry says how to collect or name the metric, and so fills no column. */
bool panel_is_setting(const struct node *entry);

/* A metric's `unit` or `units`, or NULL. */
const struct node *panel_unit(const struct node *metric);

/* False for a raw_csv_table. */
bool panel_table_needs_title(const struct node *table);

/* Whether the unit has the form "(Words + $normUnit)". If so, it sets the words, if any. */
bool panel_unit_is_normalized(struct str unit, struct str *words);

/* The name of a file's architecture, which is that of its directory. `file` is absolute. */
struct str panel_architecture(struct str file);

/* Whether the two are the same, or the first is a family such as gfx115x that has the second. */
bool panel_architecture_covers(struct str family, struct str architecture);

#endif
