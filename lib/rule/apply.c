#include "rule/apply.h"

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

	if (applier->records.count ? !node_table_find(&applier->selected, node)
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
			node_table_intern(&applier->selected, &applier->arena, applier->found.at[k],
					  sizeof(struct str));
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

/* Writes one record together with those inside it, and returns the index of the next. */
static size_t write_record(struct applier *applier, const struct overlay_output *output,
			   size_t first)
{
	const struct overridden_record *records = applier->overridden.at;
	const struct node *top = records[first].node;
	struct overlay overlay = {.arena = &applier->arena};
	struct node *copy;
	size_t end = first + 1;

	arena_reset(&applier->arena);
	copy = overlay_copy(&overlay, top);
	while (end < applier->overridden.count && node_is_within(records[end].node, top))
		end++;
	/* The inner ones first, as an outer rule may replace the list that holds them. */
	for (size_t i = end; i-- > first;)
		apply_rule(&overlay, twin_of(records[i].node, top, copy), records[i].rule);
	overlay_write(&overlay, output, top, copy);
	return end;
}

/* `next` is the index of the first record that is not written yet. Returns its new value. */
static size_t write_node(struct applier *applier, const struct overlay_output *output,
			 const struct node *node, size_t next)
{
	const struct node *record =
		next < applier->overridden.count ? applier->overridden.at[next].node : NULL;
	struct row_sink *sink = output->sink;
	size_t length = sink->path.len;

	if (record == node)
		return write_record(applier, output, next);
	if (!node_is_within(record, node)) {
		if (!output->changes_only)
			sink_node(sink, node);
		return next;
	}
	if (node_has_row(node) && !output->changes_only)
		sink_row(sink, node_row(node));
	FOR_CHILDREN (child, node) {
		path_push(&sink->path, node_key(child));
		next = write_node(applier, output, child, next);
		sink->path.len = length;
	}
	return next;
}

void applier_write(struct applier *applier, const struct overlay_output *output)
{
	sink_enter_tree(output->sink, output->tree);
	write_node(applier, output, output->tree->root, 0);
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
