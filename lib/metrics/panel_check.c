#include "metrics/panel_check.h"

#include "metrics/panel.h"

/* `what` is "panel" or "table" in these. */
static void check_title(struct findings *findings, const struct node *node, const char *what)
{
	if (str_trim(node_get_text(node, "title")).len == 0)
		findings_add(findings, LINT_TABLE, node->line, "the %s has no title", what);
}

static bool read_id(struct findings *findings, const struct node *node, const char *what,
		    uint32_t *id)
{
	const struct node *written = node_get(node, "id");

	if (panel_id(node, id))
		return true;
	findings_add(findings, LINT_TABLE, (written ? written : node)->line,
		     "the %s needs a whole number as its id", what);
	return false;
}

static void check_panel_id(struct findings *findings, struct architecture *architecture,
			   const struct node *panel)
{
	const struct id_owner *earlier;
	uint32_t id;

	if (!read_id(findings, panel, "panel", &id))
		return;
	earlier = architecture_add_panel(architecture, id - id % PANEL_ID_STEP, panel);
	if (earlier)
		findings_add(findings, LINT_TABLE, node_get(panel, "id")->line,
			     "the panel id %u is also used at %.*s:%u", id, STR_ARG(earlier->file),
			     earlier->line);
}

static void check_table_id(struct findings *findings, struct architecture *architecture,
			   const struct node *panel, const struct node *table)
{
	const struct id_owner *earlier;
	uint32_t line;
	uint32_t base;
	uint32_t id;

	if (!read_id(findings, table, "table", &id))
		return;
	line = node_get(table, "id")->line;
	if (panel_id(panel, &base) && id / PANEL_ID_STEP != base / PANEL_ID_STEP)
		findings_add(findings, LINT_TABLE, line,
			     "the table id %u lies outside the hundred of panel %u", id, base);
	earlier = architecture_add_table(architecture, id, table);
	if (earlier)
		findings_add(findings, LINT_TABLE, line, "the table id %u is also used at %.*s:%u",
			     id, STR_ARG(earlier->file), earlier->line);
}

/* Returns the header's `metric`, if it has one. */
static const struct node *check_header(struct findings *findings, const struct node *table)
{
	const struct node *header = node_get(table, "header");
	const struct node *name_column = node_get(header, "metric");

	if (header && !name_column)
		findings_add(findings, LINT_TABLE, header->line, "the header has no key 'metric'");
	else if (!header && node_first(node_get(table, "metric")))
		findings_add(findings, LINT_TABLE, table->line, "the table has no header");
	return name_column;
}

/* Whatever is in a part of another shape would otherwise pass unchecked. */
static bool check_shape(struct findings *findings, const struct node *node, enum type type,
			const char *expectation)
{
	if (!node || node->type == type || node->type == TYPE_NULL)
		return true;
	findings_add(findings, LINT_TABLE, node->line, "%s", expectation);
	return false;
}

static void check_table(struct metric_checker *checker, struct architecture *architecture,
			const struct node *panel, const struct node *table)
{
	struct findings *findings = checker->findings;
	struct table_header header;

	findings->owner.table = node_get_text(node_get_text(table, "id").len ? table : panel, "id");
	if (!check_shape(findings, table, TYPE_MAP, "a table must be a mapping under its type"))
		return;
	if (panel_table_needs_title(table))
		check_title(findings, table, "table");
	check_table_id(findings, architecture, panel, table);
	header.name_column = check_header(findings, table);
	header.allows_unit = !node_get(node_get(table, "header"), "unit") &&
			     known_names_has(checker->known_names, NAMES_PANELS_WITH_EXTRA_UNIT,
					     node_get_text(panel, "id"));
	check_shape(findings, node_get(table, "metric"), TYPE_MAP, "'metric' must be a mapping");
	FOR_CHILDREN (metric, panel_mapping(table, "metric"))
		metric_check(checker, architecture, header, metric);
}

void panel_check(struct metric_checker *checker, struct architecture *architecture,
		 const struct node *panel)
{
	struct findings *findings = checker->findings;

	findings->file = architecture->file;
	findings->owner = (struct finding_owner){architecture->name, node_get_text(panel, "id")};
	architecture->has_panels = true;
	check_title(findings, panel, "panel");
	check_panel_id(findings, architecture, panel);
	if (!check_shape(findings, node_get(panel, "data source"), TYPE_SEQ,
			 "'data source' must be a list"))
		return;
	FOR_TABLES (table, panel)
		check_table(checker, architecture, panel, table);
}
