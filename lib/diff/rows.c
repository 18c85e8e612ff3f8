#include "diff/rows.h"

#include "diff/translate.h"
#include "model/change_rows.h"
#include "model/tree_stamps.h"
#include "row/path.h"
#include "row/stamp.h"

/*
 * Stored rows may have no stamps. An edit to a scalar is then guarded by its line. Other edits get
 * the stamps of a file that holds just these rows, so they are refused if a filter has hidden some.
 */
static const struct node *guarded(const struct difference *difference)
{
	if (!stamp_of_node(difference->old))
		stamp_tree(difference->old, difference->documents);
	return difference->old;
}

static void request_change(struct row_sink *sink, const struct difference *difference)
{
	const struct node *old = difference->old;
	const struct node *new = difference->new;

	if (node_is_collection(old) || node_is_collection(new))
		change_rows_replace(sink, difference->tree, guarded(difference), new);
	else if (difference->criteria->across_formats && translate_type(old, new) != new->type)
		change_rows_action(sink, difference->tree, old, translate_type(old, new),
				   node_value(new));
	else
		change_rows_replace(sink, difference->tree, old, new);
}

static void request_rename(struct row_sink *sink, const struct difference *difference)
{
	struct buf key = {0};

	segment_decode(&key, node_key(difference->new));
	change_rows_action(sink, difference->tree, guarded(difference), TYPE_RENAME, buf_str(&key));
	buf_free(&key);
}

/*
 * A filter may have hidden the sequence's last items, and the new item may be one of them. So the
 * stamp must state the length that was seen, even where the other rows' stamps show the true one.
 */
static void request_item(struct row_sink *sink, const struct difference *difference)
{
	const struct node *parent = difference->parent;
	uint32_t whole =
		stamp_context_below(parent, stamp_context_of_node(parent, difference->documents));
	uint32_t stamp = stamp_for_addition(difference->tree, parent, difference->segment);

	sink_enter_tree(sink, difference->tree);
	node_add_path(&sink->path, parent);
	path_push(&sink->path, difference->segment);
	if (stamp != stamp_of_missing(path_of(&sink->path), whole))
		stamp = stamp_of_missing(path_of(&sink->path), stamp_context_below(parent, 0));
	sink_new_node(sink, difference->new, stamp);
}

static void request_key(struct row_sink *sink, const struct difference *difference)
{
	change_rows_add(sink, difference->tree, difference->parent, difference->segment,
			difference->new);
	if (difference->successor)
		change_rows_place(sink, difference->tree, difference->parent, difference->segment,
				  difference->sibling);
}

static void request_addition(struct row_sink *sink, const struct difference *difference)
{
	if (difference->parent) {
		(difference->parent->type == TYPE_SEQ ? request_item : request_key)(sink,
										    difference);
		return;
	}
	sink_enter_tree(sink, difference->tree);
	sink_new_node(sink, difference->new, stamp_for_new_document(difference->documents));
}

void difference_to_rows(void *context, const struct difference *difference)
{
	struct row_sink *sink = context;

	switch (difference->kind) {
	case DIFFERENCE_CHANGED:
		request_change(sink, difference);
		break;
	case DIFFERENCE_RETAGGED:
		change_rows_retag(sink, difference->tree, difference->old,
				  node_tag(difference->new));
		break;
	case DIFFERENCE_REMOVED:
		change_rows_action(sink, difference->tree, guarded(difference), TYPE_DEL, STR_NONE);
		break;
	case DIFFERENCE_ADDED:
		request_addition(sink, difference);
		break;
	case DIFFERENCE_RENAMED:
		request_rename(sink, difference);
		break;
	case DIFFERENCE_MOVED:
		change_rows_action(sink, difference->tree, guarded(difference), TYPE_BEFORE,
				   difference->sibling);
		break;
	}
}
