#include "metrics/panel_template.h"

#include "format/load_tree.h"
#include "metrics/panel.h"
#include "model/expect_shape.h"

struct template_entry {
	struct str key; /* the bytes of its panel_id */
	const struct node *node;
};

/* What identifies a table in a panel and in the template alike. */
struct table_identity {
	struct str type;
	uint32_t number; /* the id's last two digits */
};

static bool read_panel_number(const struct node *model, uint32_t *number)
{
	return str_to_u32(node_get_text(model, "panel_id"), number) &&
	       *number <= UINT32_MAX / PANEL_ID_STEP;
}

static bool check_sources(const struct shape_check *shape, const struct node *sources)
{
	uint32_t id;

	if (!expect_type(shape, sources, TYPE_SEQ, "data_sources"))
		return false;
	FOR_CHILDREN (source, sources)
		if (node_get_text(source, "type").len == 0 || !panel_id(source, &id))
			return SHAPE_FAIL(
				shape, source,
				"a data source needs a type, and a whole number as its id");
	return true;
}

static bool add_entry(struct panel_template *template, struct arena *arena,
		      const struct shape_check *shape, const struct node *model)
{
	struct template_entry *entry;
	uint32_t number;

	if (!read_panel_number(model, &number))
		return SHAPE_FAIL(shape, model, "a panel needs a whole number as its panel_id");
	entry = table_intern(&template->by_id, arena,
			     (struct str){(const char *)&number, sizeof(number)}, sizeof(*entry));
	if (entry->node)
		return SHAPE_FAIL(shape, model, "the panel_id %u is also used on line %u", number,
				  entry->node->line);
	entry->node = model;
	return check_sources(shape, node_get(model, "data_sources"));
}

bool templates_load(struct panel_templates *templates, const char *file, struct error *error)
{
	struct shape_check shape = {str_from(file), error};
	struct panel_template template = {0};
	const struct node *panels;

	if (!load_file(&template.tree, &templates->arena, file, error))
		return false;
	panels = node_get(template.tree.root, "panels");
	if (!panels || panels->type != TYPE_SEQ)
		return FAIL(error, shape.file, 0, "a template must have a list under 'panels'");
	FOR_CHILDREN (model, panels)
		if (!add_entry(&template, &templates->arena, &shape, model))
			return false;
	VEC_PUSH(templates->list, template);
	return true;
}

void templates_free(struct panel_templates *templates)
{
	free(templates->list.at);
	arena_free(&templates->arena);
}

static void compare_title(struct findings *findings, const struct node *node, struct str wanted)
{
	struct str title = node_get_text(node, "title");

	if (!str_equal(title, wanted))
		findings_add(findings, LINT_TEMPLATE,
			     (title.len ? node_get(node, "title") : node)->line,
			     "the title is '%.*s', but '%.*s' in the template", STR_ARG(title),
			     STR_ARG(wanted));
}

static struct table_identity identify(struct str type, const struct node *node)
{
	uint32_t id = 0;

	panel_id(node, &id);
	return (struct table_identity){type, id % PANEL_ID_STEP};
}

static struct table_identity identify_source(const struct node *source)
{
	return identify(node_get_text(source, "type"), source);
}

/* `source` is NULL past the template's last table. False if it is another table. */
static bool compare_table(struct findings *findings, const struct node *table,
			  const struct node *source)
{
	struct table_identity own = identify(node_key(table), table);
	struct table_identity wanted = identify_source(source);

	if (!source) {
		findings_add(findings, LINT_TEMPLATE, table->line,
			     "the template has no %.*s %u here", STR_ARG(own.type), own.number);
		return false;
	}
	if (own.number != wanted.number || !str_equal(own.type, wanted.type)) {
		findings_add(findings, LINT_TEMPLATE, table->line,
			     "this is %.*s %u, but the template has %.*s %u here",
			     STR_ARG(own.type), own.number, STR_ARG(wanted.type), wanted.number);
		return false;
	}
	if (panel_table_needs_title(table))
		compare_title(findings, table, node_get_text(source, "title"));
	return true;
}

/* After one table that is out of place the rest would be too, so that one is the last finding. */
static void compare_tables(struct findings *findings, const struct node *panel,
			   const struct node *source)
{
	FOR_TABLES (table, panel) {
		if (!compare_table(findings, table, source))
			return;
		source = node_next(source);
	}
	for (; source; source = node_next(source)) {
		struct table_identity wanted = identify_source(source);

		findings_add(findings, LINT_TEMPLATE, panel->line,
			     "the panel lacks the template's %.*s %u", STR_ARG(wanted.type),
			     wanted.number);
	}
}

static void check_panel(const struct panel_template *template, const struct node *panel,
			struct findings *findings)
{
	const struct template_entry *entry;
	uint32_t number;

	if (!panel_id(panel, &number))
		return;
	number /= PANEL_ID_STEP;
	entry = table_find(&template->by_id, (struct str){(const char *)&number, sizeof(number)});
	if (!entry) {
		findings_add(findings, LINT_TEMPLATE, node_get(panel, "id")->line,
			     "the template has no panel %u", number);
		return;
	}
	compare_title(findings, panel, node_get_text(entry->node, "panel_title"));
	compare_tables(findings, panel, node_first(node_get(entry->node, "data_sources")));
}

static void check_missing(const struct panel_template *template,
			  const struct architecture *architecture, struct findings *findings)
{
	uint32_t number;

	findings->file = template->tree.file;
	FOR_CHILDREN (model, node_get(template->tree.root, "panels")) {
		char id[sizeof("4294967295")];

		if (!read_panel_number(model, &number) ||
		    architecture_panel(architecture, number * PANEL_ID_STEP))
			continue;
		findings->owner.table =
			str_between(id, put_number(id, (uint64_t)number * PANEL_ID_STEP));
		findings_add(findings, LINT_TEMPLATE, model->line, "%.*s lacks panel %u, '%.*s'",
			     STR_ARG(architecture->name), number,
			     STR_ARG(node_get_text(model, "panel_title")));
		findings->owner.table = STR_NONE;
	}
}

static struct findings findings_for(struct architecture *architecture, size_t template)
{
	return (struct findings){finding_list_add, &architecture->template_findings[template],
				 architecture->file, .owner.architecture = architecture->name};
}

void templates_check_panel(const struct panel_templates *templates,
			   struct architecture *architecture, const struct node *panel)
{
	if (templates->list.count && !architecture->template_findings)
		architecture->template_findings = arena_zeroed(
			architecture->arena, templates->list.count * sizeof(struct finding_list));
	for (size_t i = 0; i < templates->list.count && !panel_is_experimental(panel); i++) {
		struct findings findings = findings_for(architecture, i);

		findings.owner.table = node_get_text(panel, "id");
		check_panel(&templates->list.at[i], panel, &findings);
		findings_free(&findings);
	}
}

void templates_report(const struct panel_templates *templates, struct architecture *architecture,
		      bool is_incomplete, const struct findings *findings)
{
	struct finding_list *lists = architecture->template_findings;
	const struct finding_list *best = lists;

	if (!lists)
		return;
	for (size_t i = 0; i < templates->list.count; i++) {
		struct findings missing = findings_for(architecture, i);

		if (!is_incomplete)
			check_missing(&templates->list.at[i], architecture, &missing);
		findings_free(&missing);
		if (lists[i].all.count < best->all.count)
			best = &lists[i];
	}
	for (size_t i = 0; i < best->all.count; i++)
		findings->handle(findings->context, &best->all.at[i]);
	for (size_t i = 0; i < templates->list.count; i++)
		finding_list_free(&lists[i]);
	architecture->template_findings = NULL;
}
