#include "diff/rows.h"

#include "diff/translate.h"
#include "model/change_rows.h"
#include "model/tree_stamps.h"
#include "row/path.h"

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

static void request_item(struct row_sink *sink, const struct difference *difference)
{
	sink_enter_tree(sink, difference->tree);
	node_add_path(&sink->path, difference->parent);
	path_push(&sink->path, difference->segment);
	sink_new_node(sink, difference->new,
		      stamp_for_missing_item(difference->tree, difference->parent,
					     difference->segment, difference->documents));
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
