#include "patch/data_rows.h"

#include "model/scalar.h"
#include "model/unflatten.h"

enum {
	ROWS_STATED = DRAFT_FIRST_PRIVATE,       /* a row names it, and no other may disagree */
	ROWS_GIVEN = DRAFT_FIRST_PRIVATE << 1,   /* a row names it, edited or not */
	ROWS_DECIDED = DRAFT_FIRST_PRIVATE << 2, /* a row depends on its kind */
};

static void set(struct node *node, unsigned flags)
{
	intent_of(node)->flags |= flags;
}

/* What is given again below a del keeps its place and its comments, and is no change if equal. */
static void reach(struct node *node)
{
	if (intent_has(node, INTENT_REMOVED))
		intent_of(node)->flags ^= INTENT_REMOVED | DRAFT_REPLACED;
	set(node, DRAFT_TOUCHED);
}

void data_row_keep(struct node *node, bool insists)
{
	set(node, insists ? ROWS_GIVEN | ROWS_STATED : ROWS_GIVEN);
	for (struct node *at = node; at && (insists || intent_has(at, INTENT_REMOVED));
	     at = at->parent) {
		set(at, insists || at != node ? ROWS_DECIDED : 0);
		reach(at);
	}
}

static bool has_live_children(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (!intent_has(child, INTENT_REMOVED))
			return true;
	return false;
}

static enum type kind_for(const struct node *node, struct str segment)
{
	if (!str_equal(segment, PATH_APPEND))
		return segment_is_item(segment) ? TYPE_SEQ : TYPE_MAP;
	if (node->type == TYPE_MAP &&
	    (intent_has(node, ROWS_DECIDED) || !intent_has(node, DRAFT_REPLACED)))
		return TYPE_MAP;
	return TYPE_SEQ;
}

/* Whether the node may become a collection of another kind: only a del row gives up data. */
static bool check_gives_way(const struct draft *draft, const struct patch_row *patch_row,
			    const struct node *node)
{
	if (has_live_children(node))
		return PATCH_ROW_FAIL(
			draft, patch_row, "the file has a %s there%s; to replace it, add a del row",
			node->type == TYPE_MAP ? "mapping" : "sequence",
			node->type == TYPE_MAP ? " (a key of digits is written ~:200 or ~=200)"
					       : "");
	if (node_is_collection(node) || node->type == TYPE_NULL || intent_has(node, DRAFT_REPLACED))
		return true;
	return PATCH_ROW_FAIL(
		draft, patch_row,
		"this would discard the value '%.*s' on line %u; to replace it, add a del row",
		STR_ARG(node_value(node)), node->line);
}

static bool make_holder(struct draft *draft, const struct patch_row *patch_row, struct node *node,
			struct str segment)
{
	enum type kind = kind_for(node, segment);

	if (node->type != kind) {
		if (intent_has(node, ROWS_DECIDED) &&
		    intent_has(node,
			       ROWS_STATED | DRAFT_REPLACED | INTENT_ADDED | INTENT_REWRITTEN))
			return tree_refuse_contradiction(node, &patch_row->row, draft->error);
		if (!check_gives_way(draft, patch_row, node))
			return false;
		draft_rewrite(draft, node, kind, STR_NONE, STR_NONE);
	}
	set(node, ROWS_DECIDED);
	return true;
}

static struct node *find_or_add(struct draft *draft, struct node *parent, struct str segment,
				bool is_last)
{
	bool appends = parent->type == TYPE_SEQ && is_last && str_equal(segment, PATH_APPEND);
	struct node *child = appends ? NULL : node_find(parent, segment);

	if (!child) {
		child = draft_new_node(draft, segment, parent->line);
		node_append(draft->arena, parent, child);
	}
	return child;
}

/* `row` is the given one, adapted to the format. */
static bool change(struct draft *draft, const struct patch_row *patch_row, struct node *node,
		   const struct row *row)
{
	bool is_collection = type_is_collection(row->type);

	/* No reader writes such a row with a line, so a filter has cut its path short. */
	if (!is_collection && row->line != 0 && patch_row->state != ROW_FITS &&
	    has_live_children(node))
		return PATCH_ROW_FAIL(draft, patch_row, "the file has a collection there%s",
				      "; to replace it, give the row line 0");
	if (!conflicts_check_line(draft, patch_row, node))
		return false;
	if (is_collection && node->type == row->type) {
		node_set(draft->arena, node, row->type, row->tag, STR_NONE);
		set(node, INTENT_RETAGGED);
		return true;
	}
	if (is_collection && !check_gives_way(draft, patch_row, node))
		return false;
	draft_rewrite(draft, node, row->type, row->tag, row->value);
	return true;
}

static bool adapt(struct draft *draft, const struct patch_row *patch_row, struct row *row)
{
	const char *obstacle;

	if (!scalar_check_row(row, false, draft->error))
		return false;
	obstacle = draft->format->adapt(row, draft->arena);
	return !obstacle || PATCH_ROW_FAIL(draft, patch_row, "%s", obstacle);
}

static bool state(struct draft *draft, const struct patch_row *patch_row, struct node *node)
{
	struct row row = patch_row->row;
	bool agrees = !intent_has(node, INTENT_ADDED) && node_says(node, &row);

	if (!agrees) {
		if (!adapt(draft, patch_row, &row))
			return false;
		agrees = node_says(node, &row);
	}
	if (intent_has(node, ROWS_STATED)
		    ? !agrees
		    : intent_has(node, ROWS_DECIDED) && node->type != row.type)
		return tree_refuse_contradiction(node, &row, draft->error);
	set(node, ROWS_STATED | ROWS_GIVEN | ROWS_DECIDED);
	return agrees || change(draft, patch_row, node, &row);
}

bool data_row_apply(struct draft *draft, struct patch_row *patch_row)
{
	struct str rest = patch_row->row.path;
	struct node *node = patch_row->root;
	struct str segment;

	for (reach(node); path_next(&rest, &segment); reach(node)) {
		segment = segment_canonical(segment);
		if (!make_holder(draft, patch_row, node, segment))
			return false;
		node = find_or_add(draft, node, segment, rest.len == 0);
	}
	patch_row->node = node;
	/* In a document that is new as a whole, a line can only be that of some other file. */
	if (intent_has(node, INTENT_ADDED) && !patch_row->row.stamp && patch_row->row.line != 0 &&
	    !intent_has(patch_row->root, INTENT_ADDED))
		return PATCH_ROW_FAIL(draft, patch_row, "no such path in the file%s",
				      "; to add it, give the row line 0");
	return state(draft, patch_row, node);
}

/* /responses/429 under a missing parent most likely means a key, which a list would lose. */
static bool check_items(struct draft *draft, struct node *sequence)
{
	const struct node *first;
	struct position position;
	size_t length = 0;

	node_order_items(draft->arena, sequence);
	first = node_first(sequence);
	if (intent_has(sequence, INTENT_ADDED | INTENT_REWRITTEN) &&
	    segment_is_index(node_key(first)) && !str_is(node_key(first), "0")) {
		intent_refuse(
			first, draft->name,
			"a new sequence starts at index 0; for a key, write ~:", draft->error);
		buf_add(&draft->error->message, node_key(first));
		return false;
	}
	FOR_CHILDREN (item, sequence)
		length += !intent_has(item, INTENT_ADDED);
	FOR_CHILDREN (item, sequence)
		if (position_parse(node_key(item), &position) && position.rank &&
		    position.index > length)
			return intent_refuse(
				item, draft->name,
				"the sequence has no such item for a new one to go before",
				draft->error);
	return true;
}

bool data_rows_finish(struct draft *draft, struct node *node)
{
	if (!intent_has(node, DRAFT_TOUCHED) || intent_has(node, INTENT_REMOVED))
		return true;
	/* A collection that is given anew has a tag only if a row gives that too. */
	if (intent_has(node, DRAFT_REPLACED) && !intent_has(node, ROWS_GIVEN) &&
	    node_tag(node).len) {
		node_set(draft->arena, node, node->type, STR_NONE, STR_NONE);
		set(node, INTENT_RETAGGED);
	}
	if (node->type == TYPE_SEQ && intent_has(node_last(node), INTENT_ADDED) &&
	    !check_items(draft, node))
		return false;
	FOR_CHILDREN (child, node)
		if (!data_rows_finish(draft, child))
			return false;
	return true;
}

bool data_rows_have_reached(const struct node *node)
{
	return intent_has(node, ROWS_DECIDED);
}
