#include "patch/action.h"

#include "edit/place_comments.h"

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

static struct str key_segment(struct draft *draft, struct str key)
{
	struct buf segment = {0};
	struct str copy;

	segment_encode(&segment, key, false);
	copy = arena_copy(draft->arena, buf_str(&segment));
	buf_free(&segment);
	return copy;
}

static bool rename_node(struct draft *draft, const struct patch_row *patch_row, struct node *node)
{
	struct str key = key_segment(draft, patch_row->row.value);
	struct draft_extra *extra = draft_extra(draft, node);

	if (!node->parent || node->parent->type != TYPE_MAP)
		return PATCH_ROW_FAIL(draft, patch_row, "only a mapping's entry has a %s to rename",
				      "key");
	if (extra->new_key.ptr && !str_equal(extra->new_key, key))
		return refuse_second(draft, patch_row);
	extra->new_key = key;
	return true;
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
	if (is_keyed && intent_has(sibling, INTENT_ADDED))
		intent_of(sibling)->flags |= DRAFT_NAMED;
	extra->before = sibling;
	intent_of(node)->flags |= INTENT_MOVED;
	draft->has_moves = true;
	return true;
}

static bool comment_node(struct draft *draft, const struct patch_row *patch_row, struct node *node)
{
	struct str text = str_trim(patch_row->row.value);
	const char *obstacle = comment_check_text(patch_row->row.value);
	struct str comment = text.len ? text : COMMENT_REMOVE;

	if (!obstacle && text.len && draft->format->comments_are_foreign &&
	    draft->source->comments.count == 0)
		obstacle = "the file has no comments, and its readers may not accept one";
	if (obstacle)
		return PATCH_ROW_FAIL(draft, patch_row, "%s", obstacle);
	/* Unlike other conflicts, this one always changes something. */
	if (patch_row->state == ROW_CONFLICT && !draft->options->force)
		return false;
	if (node_comment(node).len)
		return str_equal(node_comment(node), comment) || refuse_second(draft, patch_row);
	node_set_comment(draft->arena, node, comment);
	intent_of(patch_row->root)->flags |= DRAFT_ANNOTATED;
	return true;
}

/* A row without a stamp that has been applied before patch_rows for nothing more. */
static bool is_done_already(struct draft *draft, const struct patch_row *patch_row,
			    const struct node *deepest, struct str missing)
{
	if (patch_row->row.type == TYPE_DEL)
		return patch_row->row.line == 0;
	return patch_row->row.type == TYPE_RENAME && path_parent(missing).len == 0 &&
	       node_find(deepest, key_segment(draft, patch_row->row.value));
}

bool action_apply(struct draft *draft, struct patch_row *patch_row)
{
	struct str missing = patch_row->row.path;
	struct node *node = node_follow(patch_row->root, &missing);

	if (missing.len)
		return is_done_already(draft, patch_row, node, missing) ||
		       refuse_missing(draft, patch_row);
	if (!conflicts_check_line(draft, patch_row, node))
		return false;
	patch_row->node = node;
	/* An entry that is removed needs no key or comment, but others may follow it in a move. */
	if ((patch_row->row.type == TYPE_RENAME || patch_row->row.type == TYPE_COMMENT) &&
	    intent_has(node, INTENT_REMOVED))
		return true;
	draft_touch(node);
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
