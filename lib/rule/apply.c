#include "rule/apply.h"

#include "edit/settle.h"
#include "query/match.h"
#include "row/path.h"

struct overridden_record {
	const struct node *node;
	const struct rule *rule;
};

static enum rule_side side_of(const struct applier *applier, const struct node *node)
{
	const struct node *field = applier->side ? NULL : node_get(node, "side");
	int named = field ? str_lookup(node_value(field), side_names) : -1;

	return named > 0 ? (enum rule_side)named : applier->side;
}

static bool recognize(struct applier *applier, const struct node *node, struct record *record)
{
	const struct node *name = node_find(node, buf_str(&applier->name_field));

	if (applier->records.count ? !table_find_address(&applier->selected, node)
				   : !node_has_text(name))
		return false;
	record->file = buf_str(&applier->file);
	record->name =
		node_has_text(name) ? node_value(name) : node_key_text(&applier->arena, node);
	record->line = node_has_text(name) ? name->line : node->line;
	record->side = side_of(applier, node);
	return true;
}

static bool visit(struct applier *applier, const struct node *node, struct error *error)
{
	const struct rule *rule = NULL;
	struct record record;

	if (node->type == TYPE_MAP && recognize(applier, node, &record)) {
		rule = rules_choose(&applier->rules, &record, error);
		if (error_is_set(error))
			return false;
		if (applier->explain)
			applier->explain(node, &record, rule);
		if (rule)
			VEC_PUSH(applier->overridden, (struct overridden_record){node, rule});
		if (applier->records.count == 0)
			return true;
	}
	FOR_CHILDREN (child, node)
		if (node_is_collection(child) && !(rule && node_find(rule->set, node_key(child))) &&
		    !visit(applier, child, error))
			return false;
	return true;
}

static bool enter_file(struct applier *applier, struct str file, struct error *error)
{
	if (str_equal(file, buf_str(&applier->file)))
		return true;
	applier->file.len = 0;
	if (!rules_enter_file(&applier->rules, file, error))
		return false;
	buf_set(&applier->file, file);
	return true;
}

static bool select_records(struct applier *applier, const struct tree *tree, struct error *error)
{
	for (size_t i = 0; i < applier->records.count; i++) {
		const struct selector *selector = &applier->records.at[i];

		if (!match_selector(tree, selector, selector->steps.count, &applier->found, error))
			return false;
		for (size_t k = 0; k < applier->found.count; k++)
			table_intern_address(&applier->selected, &applier->arena,
					     applier->found.at[k], sizeof(struct str));
	}
	return true;
}

bool applier_choose(struct applier *applier, const struct tree *tree, struct error *error)
{
	arena_reset(&applier->arena);
	applier->selected = (struct table){0};
	applier->overridden.count = 0;
	if (!match_tests(tree, &applier->where, error))
		return !error_is_set(error);
	return enter_file(applier, tree->file, error) && select_records(applier, tree, error) &&
	       visit(applier, tree->root, error);
}

static void apply_rule(struct overlay *overlay, struct node *record, const struct rule *rule)
{
	FOR_CHILDREN (field, rule->set)
		overlay_replace(overlay, node_ensure(overlay->arena, record, node_key(field)),
				field);
	/* Without list keys, merging cannot fail. */
	if (rule->merge)
		overlay_merge(overlay, record, rule->merge, NULL);
}

/* The node in the copy of `top` that stands for one at or below `top`. */
static struct node *twin_of(const struct node *node, const struct node *top, struct node *copy)
{
	return node == top ? copy : node_find(twin_of(node->parent, top, copy), node_key(node));
}

/* Writes `top` with the records at and below it, from the one at *next, which it moves on. */
static bool write_records(struct applier *applier, const struct row_writer *writer,
			  const struct node *top, size_t *next, struct error *error)
{
	const struct overridden_record *records = applier->overridden.at;
	struct overlay overlay = {.arena = &applier->arena};
	struct draft draft = {.name = writer->tree->file, .arena = &applier->arena, .error = error};
	struct node *copy;
	struct node *node;
	size_t first = *next;
	bool ok;

	arena_reset(&applier->arena);
	copy = overlay_copy(&overlay, top);
	while (*next < applier->overridden.count && node_is_within(records[*next].node, top))
		++*next;
	/* The inner ones first, as an outer rule may replace the list that holds them. */
	for (size_t i = *next; i-- > first;)
		apply_rule(&overlay, twin_of(records[i].node, top, copy), records[i].rule);
	node = draft_from_tree(&draft, top);
	ok = overlay_apply(&overlay, &draft, node, copy) && draft_settle(&draft);
	if (ok)
		draft_part_to_rows(writer, node);
	draft_free(&draft);
	return ok;
}

/* Whether the rule at `index` just puts scalars over scalars, with no other record inside. */
static bool sets_only_scalars(const struct applier *applier, size_t index)
{
	const struct overridden_record *record = &applier->overridden.at[index];

	if (record->rule->merge ||
	    (index + 1 < applier->overridden.count && node_is_within(record[1].node, record->node)))
		return false;
	FOR_CHILDREN (field, record->rule->set) {
		const struct node *old = node_find(record->node, node_key(field));

		if (!old || node_is_collection(old) || node_is_collection(field))
			return false;
	}
	return true;
}

/* This is the usual case, and a copy and a draft would add a quarter to the time of a run. */
static void write_scalars(const struct row_writer *writer, const struct overridden_record *record)
{
	struct row_sink *sink = writer->sink;
	size_t length = sink->path.len;

	if (node_has_row(record->node) && !writer->changes_only)
		sink_row(sink, node_row(record->node));
	FOR_CHILDREN (old, record->node) {
		const struct node *field = node_find(record->rule->set, node_key(old));

		path_push(&sink->path, node_key(old));
		if (field && !node_equal(old, field)) {
			struct row row = node_row(field);

			row.line = old->line;
			row.stamp = old->stamp;
			sink_row(sink, row);
		} else if (!writer->changes_only) {
			sink_node(sink, old);
		}
		sink->path.len = length;
	}
}

/* Only one record at a time is copied, unless earlier filters have restructured the document. */
static bool write_node(struct applier *applier, const struct row_writer *writer,
		       const struct node *node, size_t *next, struct error *error)
{
	const struct node *record =
		*next < applier->overridden.count ? applier->overridden.at[*next].node : NULL;
	struct row_sink *sink = writer->sink;
	size_t length = sink->path.len;

	if (record == node && !writer->tree->is_result && sets_only_scalars(applier, *next)) {
		write_scalars(writer, &applier->overridden.at[(*next)++]);
		return true;
	}
	if (record == node || writer->tree->is_result)
		return write_records(applier, writer, node, next, error);
	if (!node_is_within(record, node)) {
		if (!writer->changes_only)
			sink_node(sink, node);
		return true;
	}
	if (node_has_row(node) && !writer->changes_only)
		sink_row(sink, node_row(node));
	FOR_CHILDREN (child, node) {
		path_push(&sink->path, node_key(child));
		if (!write_node(applier, writer, child, next, error))
			return false;
		sink->path.len = length;
	}
	return true;
}

bool applier_write(struct applier *applier, struct row_writer writer, struct error *error)
{
	size_t next = 0;

	writer.arena = &applier->arena;
	sink_enter_tree(writer.sink, writer.tree);
	return write_node(applier, &writer, writer.tree->root, &next, error);
}

void applier_free(struct applier *applier)
{
	rules_free(&applier->rules);
	selectors_free(&applier->records);
	tests_free(&applier->where);
	buf_free(&applier->name_field);
	buf_free(&applier->file);
	free(applier->found.at);
	free(applier->overridden.at);
	arena_free(&applier->arena);
}
