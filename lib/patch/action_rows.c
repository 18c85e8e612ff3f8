#include "patch/action_rows.h"

static bool refuse_missing(const struct draft *draft, const struct patch_row *patch_row)
{
	return PATCH_ROW_FAIL(draft, patch_row, "no such path in the %s", "file");
}

static bool refuse_second(const struct draft *draft, const struct patch_row *patch_row)
{
	return PATCH_ROW_FAIL(draft, patch_row, "rows disagree: another %s row has another value",
			      type_name(patch_row->row.type).ptr);
}

static bool remove_node(struct draft *draft, const struct patch_row *patch_row, struct node *node)
{
	const struct row *row = &patch_row->row;

	/* After an item is removed, the next one has its path and its line. */
	if (!row->stamp && row->line != 0 && row->value.len && !draft->options->force &&
	    !str_equal(row->value, node_value(node)))
		return PATCH_ROW_FAIL(
			draft, patch_row,
			"the file has '%.*s' there, not the value of the del row; make the "
			"rows again, or give --force",
			STR_ARG(node_value(node)));
	draft_remove(node);
	return true;
}

static struct node *find_key(const struct node *mapping, struct str key)
{
	struct buf segment = {0};
	struct node *child;

	segment_encode(&segment, key, false);
	child = node_find(mapping, buf_str(&segment));
	buf_free(&segment);
	return child;
}

static bool rename_node(struct draft *draft, const struct patch_row *patch_row, struct node *node)
{
	struct str earlier = draft_extra(draft, node)->new_key;

	if (!node->parent || node->parent->type != TYPE_MAP)
		return PATCH_ROW_FAIL(draft, patch_row, "only a mapping's entry has a %s to rename",
				      "key");
	draft_rename(draft, node, patch_row->row.value);
	return !earlier.ptr || str_equal(earlier, draft_extra(draft, node)->new_key) ||
	       refuse_second(draft, patch_row);
}

static struct node *find_document(struct draft *draft, struct str number)
{
	struct position position;

	if (!position_parse(number, &position))
		return NULL;
	if (position.rank == 0 && position.index < draft_count_documents(draft))
		return draft_root(draft, position.index);
	return draft_new_root(draft, position, false);
}

static bool move_node(struct draft *draft, const struct patch_row *patch_row, struct node *node)
{
	struct str segment = segment_canonical(patch_row->row.value);
	bool is_end = str_equal(segment, PATH_APPEND);
	bool is_keyed = node->parent && node->parent->type == TYPE_MAP;
	struct draft_extra *extra = draft_extra(draft, node);
	struct node *sibling = NULL;

	if (is_keyed || !is_end)
		sibling = node->parent ? node_find(node->parent, segment)
				       : find_document(draft, segment);
	if (!sibling && !is_end)
		return PATCH_ROW_FAIL(draft, patch_row, "there is no %s '%.*s' to go before",
				      node->parent ? "sibling" : "document", STR_ARG(segment));
	if (intent_has(node, INTENT_MOVED) && extra->before != sibling)
		return refuse_second(draft, patch_row);
	draft_move(draft, node, sibling);
	return true;
}

static bool comment_node(struct draft *draft, const struct patch_row *patch_row, struct node *node)
{
	enum type type = patch_row->row.type;
	struct str earlier = node_comment_of(node, type);

	/* Unlike other conflicts, this one always changes something. */
	if (patch_row->state == ROW_CONFLICT && !draft->options->force)
		return false;
	if (!draft_set_comment(draft, node, type, patch_row->row.value))
		return false;
	return earlier.len == 0 || str_equal(earlier, node_comment_of(node, type)) ||
	       refuse_second(draft, patch_row);
}

/* A row without a stamp that has been applied before patch_rows for nothing more. */
static bool is_done_already(const struct patch_row *patch_row, const struct node *deepest,
			    struct str missing)
{
	if (patch_row->row.type == TYPE_DEL)
		return patch_row->row.line == 0;
	return patch_row->row.type == TYPE_RENAME && path_parent(missing).len == 0 &&
	       find_key(deepest, patch_row->row.value);
}

bool action_row_apply(struct draft *draft, struct patch_row *patch_row)
{
	struct str missing = patch_row->row.path;
	struct node *node = node_follow(patch_row->root, &missing);

	if (missing.len)
		return is_done_already(patch_row, node, missing) ||
		       refuse_missing(draft, patch_row);
	if (!conflicts_check_line(draft, patch_row, node))
		return false;
	patch_row->node = node;
	/* An entry that is removed needs no key or comment, but others may follow it in a move. */
	if ((patch_row->row.type == TYPE_RENAME || type_is_comment(patch_row->row.type)) &&
	    patch_row->row.type != TYPE_DETACHED && intent_has(node, INTENT_REMOVED))
		return true;
	switch (patch_row->row.type) {
	case TYPE_DEL:
		return remove_node(draft, patch_row, node);
	case TYPE_RENAME:
		return rename_node(draft, patch_row, node);
	case TYPE_BEFORE:
		return move_node(draft, patch_row, node);
	default:
		return comment_node(draft, patch_row, node);
	}
}
