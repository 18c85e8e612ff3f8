#include "metrics/metric_sets.h"

#include "metrics/panel.h"
#include "model/change_rows.h"
#include "model/expect_shape.h"
#include "row/path.h"

struct metric_sets_check {
	const struct tree *tree;
	const struct architecture *architecture;
	struct findings *findings;
	struct row_sink *renames;
	struct counter_budget *budget;
	struct buf id; /* of the metric that an entry's label names */
};

struct set_entry {
	const struct node *node;
	struct str id;
	struct str label; /* empty if the entry is only an id */
	uint32_t table_id, position;
	const struct id_owner *table; /* NULL if there is no such table */
};

static bool parse_id(struct set_entry *entry)
{
	struct str rest = entry->id;
	uint32_t panel;
	uint32_t table;

	if (!str_to_u32(str_cut(&rest, '.'), &panel) || !str_to_u32(str_cut(&rest, '.'), &table) ||
	    !str_to_u32(rest, &entry->position) || table >= PANEL_ID_STEP ||
	    panel >= UINT32_MAX / PANEL_ID_STEP)
		return false;
	entry->table_id = panel * PANEL_ID_STEP + table;
	return true;
}

static const struct metric_place *metric_at(const struct set_entry *entry)
{
	if (!entry->table || entry->position >= entry->table->metric_count)
		return NULL;
	return &entry->table->metrics[entry->position];
}

/* The metrics of the entry's table that its label can mean. */
struct label_matches {
	size_t count;
	const struct metric_place *last;
	bool has_own; /* the one at the entry's position is among them */
};

static void add_match(struct label_matches *matches, const struct set_entry *entry, struct str name)
{
	const struct metric_place *place = table_find(&entry->table->metrics_by_name, name);

	if (!place)
		return;
	matches->count++;
	matches->last = place;
	matches->has_own |= place == metric_at(entry);
}

/* The metric with exactly the label's name or, failing that, those whose names end the label. */
static struct label_matches match_label(const struct set_entry *entry)
{
	struct label_matches matches = {0};
	struct str name = entry->label;

	if (!entry->table)
		return matches;
	add_match(&matches, entry, name);
	if (matches.count)
		return matches;
	for (str_cut(&name, ' '); name.len; str_cut(&name, ' '))
		add_match(&matches, entry, name);
	return matches;
}

/*
 * The one metric that the label can mean, or NULL. A metric of another table counts only with the
 * exact name, and only if the entry's own panel was read: otherwise the entry may be right, and the
 * input incomplete.
 */
static const struct metric_place *find_meant(const struct metric_sets_check *check,
					     const struct set_entry *entry,
					     struct label_matches matches)
{
	const struct metric_place *elsewhere;

	if (matches.count)
		return matches.count == 1 ? matches.last : NULL;
	if (!architecture_panel(check->architecture,
				entry->table_id - entry->table_id % PANEL_ID_STEP))
		return NULL;
	elsewhere = table_find(&check->architecture->metrics, entry->label);
	return elsewhere && !elsewhere->is_repeated ? elsewhere : NULL;
}

static void report_entry(struct metric_sets_check *check, const struct set_entry *entry)
{
	const struct metric_place *there = metric_at(entry);
	struct buf *text = findings_begin(check->findings);

	buf_printf(text, "%.*s: ", STR_ARG(entry->id));
	if (there)
		buf_printf(text, "this is '%.*s', not '%.*s'", STR_ARG(there->name),
			   STR_ARG(entry->label));
	else if (entry->table)
		buf_printf(text, "table %u has no metric at position %u", entry->table_id,
			   entry->position);
	else
		buf_printf(text, "%.*s has no table %u", STR_ARG(check->architecture->name),
			   entry->table_id);
	if (check->id.len)
		buf_printf(text, "; the label fits %s", buf_cstr(&check->id));
	findings_end(check->findings, LINT_SET, entry->node->line);
}

static void check_entry(struct metric_sets_check *check, struct set_entry entry)
{
	const struct metric_place *meant;
	struct label_matches matches;

	if (!parse_id(&entry)) {
		findings_add(check->findings, LINT_SET, entry.node->line,
			     "'%.*s' is not an id of the form X.Y.Z", STR_ARG(entry.id));
		return;
	}
	entry.table = architecture_table(check->architecture, entry.table_id);
	if (check->budget && metric_at(&entry))
		counter_budget_add(check->budget, metric_at(&entry)->metric);
	matches = match_label(&entry);
	if (entry.label.len ? matches.has_own : metric_at(&entry) != NULL)
		return;
	meant = entry.label.len ? find_meant(check, &entry, matches) : NULL;
	check->id.len = 0;
	if (meant)
		buf_printf(&check->id, "%u.%u.%u", meant->table_id / PANEL_ID_STEP,
			   meant->table_id % PANEL_ID_STEP, meant->position);
	if (meant && check->renames)
		change_rows_action(check->renames, check->tree, entry.node, TYPE_RENAME,
				   buf_str(&check->id));
	else
		report_entry(check, &entry);
}

static void check_item(struct metric_sets_check *check, const struct node *item)
{
	if (item->type != TYPE_MAP) {
		check_entry(check, (struct set_entry){item, node_value(item), STR_NONE});
		return;
	}
	FOR_CHILDREN (entry, item)
		check_entry(check, (struct set_entry){entry, segment_unmarked(node_key(entry)),
						      node_has_text(entry) ? node_value(entry)
									   : STR_NONE});
}

static void check_set(struct metric_sets_check *check, const struct node *set)
{
	struct findings *findings = check->findings;
	struct str name =
		node_get_text(set, node_get_text(set, "set_option").len ? "set_option" : "title");

	findings->owner = (struct finding_owner){check->architecture->name, SETS_TABLE, name};
	FOR_CHILDREN (item, node_get(set, "metric"))
		check_item(check, item);
	findings->subject = name;
	if (check->budget)
		counter_budget_finish(check->budget, findings, set->line);
	findings->subject = STR_NONE;
}

static bool check_shape(const struct tree *tree, struct error *error)
{
	const struct node *sets = node_get(tree->root, "sets");
	struct shape_check shape = {tree->file, error};

	if (!sets)
		return FAIL(error, tree->file, 0, "a file of sets must have a list under 'sets'");
	if (!expect_type(&shape, sets, TYPE_SEQ, "sets"))
		return false;
	FOR_CHILDREN (set, sets)
		if (!expect_type(&shape, set, TYPE_MAP, "a set") ||
		    !expect_type(&shape, node_get(set, "metric"), TYPE_SEQ, "a set's metric"))
			return false;
	return true;
}

bool metric_sets_check(const struct tree *sets, const struct architecture *architecture,
		       struct findings *findings, struct row_sink *renames,
		       struct counter_budget *budget, struct error *error)
{
	struct metric_sets_check check = {sets, architecture, findings, renames, budget};

	if (!check_shape(sets, error))
		return false;
	findings->file = sets->file;
	FOR_CHILDREN (set, node_get(sets->root, "sets"))
		check_set(&check, set);
	buf_free(&check.id);
	return true;
}
