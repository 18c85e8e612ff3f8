#include "diff/rows.h"

#include "diff/translate.h"
#include "model/change_rows.h"
#include "model/item_identity.h"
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

/* The row is for the entry at the sink's path. */
static void write_comment(struct diff_rows *rows, struct row row)
{
	struct row_sink sink = rows->sink;

	if (rows->loses_comments)
		sink.handle = rows->lose_comment;
	rows->has_comment_rows |= !rows->loses_comments;
	rows->has_detached_row |= type_holds_spacing(row.type);
	sink_row(&sink, row);
}

/* Whether tsvpatch might part the new entry from the one before, as it sees others parted. */
static bool follows_lines(const struct node *node, bool is_top)
{
	return node->parent && (is_top || (node != node_first(node->parent) &&
					   (node_first(node) || node_has_comments(node))));
}

/* The old file may have both on one line, as in "- a: 1". */
static bool crowds_item(const struct node *node)
{
	const struct node *item = node ? node->parent : NULL;

	return item && item->parent && item->parent->type == TYPE_SEQ && node == node_first(item) &&
	       node_has_comment_text(item) && node_has_comment_text(node);
}

static void write_new_comments(struct diff_rows *rows, const struct node *node, uint32_t stamp,
			       bool with_own, bool is_top)
{
	size_t length = rows->sink.path.len;

	for (size_t i = 0; with_own && i < COMMENT_TYPE_COUNT; i++) {
		struct row row = {.stamp = stamp, .type = comment_type(i)};

		row.value = node_comment_of(node, row.type);
		if ((rows->spacing ? row.value : str_trim(row.value)).len ||
		    (rows->has_blank_lines && row.type == TYPE_DETACHED &&
		     follows_lines(node, is_top)))
			write_comment(rows, row);
	}
	FOR_CHILDREN (child, node) {
		path_push(&rows->sink.path, node_key(child));
		write_new_comments(rows, child, stamp, true, false);
		rows->sink.path.len = length;
	}
}

/*
 * The row gets the stamp of the old comment's row, so a comment that has changed is a conflict, and
 * a value that has changed is none. Only its value tells a scalar item from its siblings.
 */
static void request_comment(struct diff_rows *rows, const struct difference *difference)
{
	const struct node *old = guarded(difference);
	const struct node *new = difference->new;
	enum type type = difference->comment;
	uint32_t identity = stamp_identity(stamp_of_node(old));
	struct row row = {.type = type, .value = node_comment_of(old, type)};

	if (difference->new && old->parent && old->parent->type == TYPE_SEQ &&
	    !node_is_collection(old) && node_equal_itself(old, new))
		identity = identity_of_scalar(node_value(old), identity);
	sink_enter_tree(&rows->sink, difference->tree);
	node_add_path(&rows->sink.path, old);
	row.path = path_of(&rows->sink.path);
	row.value = str_trim(row.value).len ? row.value : STR_NONE;
	row.stamp = row_stamp(&row, stamp_context_of_node(old, difference->documents)) | identity;
	row.line = type_holds_spacing(type) ? 0 : old->line;
	rows->may_share_lines |=
		crowds_item(new) || (type == TYPE_COMMENT && old->parent &&
				     old->parent->type == TYPE_SEQ && node_first(old));
	row.value = new ? node_comment_of(new, type) : STR_NONE;
	write_comment(rows, row);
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

/* These three leave the sink at the new entry, and return the stamp of its rows. */
static uint32_t request_item(struct row_sink *sink, const struct difference *difference)
{
	uint32_t stamp = stamp_for_missing_item(difference->tree, difference->parent,
						difference->segment, difference->documents);

	sink_enter_tree(sink, difference->tree);
	node_add_path(&sink->path, difference->parent);
	path_push(&sink->path, difference->segment);
	sink_new_node(sink, difference->new, stamp);
	return stamp;
}

static uint32_t request_key(struct row_sink *sink, const struct difference *difference)
{
	change_rows_add(sink, difference->tree, difference->parent, difference->segment,
			difference->new);
	if (difference->successor)
		change_rows_place(sink, difference->tree, difference->parent, difference->segment,
				  difference->sibling);
	return difference->criteria->comments
		       ? stamp_for_addition(difference->tree, difference->parent,
					    difference->segment)
		       : 0;
}

static uint32_t request_document(struct row_sink *sink, const struct difference *difference)
{
	uint32_t stamp = stamp_for_new_document(difference->documents);

	sink_enter_tree(sink, difference->tree);
	sink_new_node(sink, difference->new, stamp);
	return stamp;
}

static void request_addition(struct diff_rows *rows, const struct difference *difference)
{
	const struct node *parent = difference->parent;
	uint32_t stamp = (!parent                    ? request_document
			  : parent->type == TYPE_SEQ ? request_item
						     : request_key)(&rows->sink, difference);

	rows->may_share_lines |= crowds_item(difference->new);
	if (difference->criteria->comments)
		write_new_comments(rows, difference->new, stamp, true, true);
}

static void write_difference(void *context, const struct difference *difference)
{
	struct diff_rows *rows = context;
	struct row_sink *sink = &rows->sink;

	switch (difference->kind) {
	case DIFFERENCE_CHANGED:
		request_change(sink, difference);
		if (difference->criteria->comments && node_first(difference->new))
			write_new_comments(rows, difference->new, stamp_of_node(difference->old),
					   false, true);
		rows->may_share_lines |=
			node_first(difference->new) && node_comment(difference->old).len;
		rows->shifts_lines |= node_first(difference->old) || node_first(difference->new);
		return;
	case DIFFERENCE_RETAGGED:
		change_rows_retag(sink, difference->tree, difference->old,
				  node_tag(difference->new));
		return;
	case DIFFERENCE_RENAMED:
		request_rename(sink, difference);
		return;
	case DIFFERENCE_COMMENTED:
		request_comment(rows, difference);
		return;
	case DIFFERENCE_REMOVED:
		change_rows_action(sink, difference->tree, guarded(difference), TYPE_DEL, STR_NONE);
		break;
	case DIFFERENCE_ADDED:
		request_addition(rows, difference);
		break;
	case DIFFERENCE_MOVED:
		change_rows_action(sink, difference->tree, guarded(difference), TYPE_BEFORE,
				   difference->sibling);
		break;
	}
	rows->shifts_lines = true;
}

/* Comment lines that an edit leaves where they stand, such as those that open a document. */
static bool has_loose_comments(const struct diff_rows *rows, const struct node *node, bool is_first)
{
	struct str detached = node_comment_of(node, TYPE_DETACHED);
	struct str below = node_comment_of(node, TYPE_BELOW);

	if ((rows->spacing ? detached.len + below.len
			   : str_trim(detached).len + str_trim(below).len) ||
	    (is_first && node_comment_of(node, TYPE_ABOVE).len))
		return true;
	FOR_CHILDREN (child, node)
		if (has_loose_comments(rows, child, is_first && child == node_first(node)))
			return true;
	return false;
}

/*
 * A detached row tells tsvpatch that the rows account for all comments (conftsv-rows(5)). It must
 * know that where comments could end up with other entries, or find no line, or a JSON
 * file gets its first one. A file without data has no rows for its comments, so it may hold any.
 */
static bool needs_detached_row(const struct diff_rows *rows, const struct criteria *criteria,
			       const struct document_file *old)
{
	if (rows->has_detached_row || rows->loses_comments || old->docs.count == 0)
		return false;
	if (rows->has_comment_rows && (criteria->across_formats || rows->may_share_lines))
		return true;
	if (rows->has_comment_rows && !document_file_has_comments(old) &&
	    (rows->comments_are_foreign || !node_first(old->docs.at[0]->root)))
		return true;
	for (size_t i = 0; rows->shifts_lines && i < old->docs.count; i++)
		if (has_loose_comments(rows, old->docs.at[i]->root, true))
			return true;
	return false;
}

static void ignore_difference(void *context, const struct difference *difference)
{
	(void)context;
	(void)difference;
}

size_t diff_rows_write(struct diff_rows *rows, struct criteria *criteria,
		       const struct document_file *old, const struct document_file *new)
{
	size_t count;

	rows->loses_comments = criteria->comments && criteria->across_formats &&
			       rows->comments_are_foreign && !document_file_has_comments(old);
	rows->spacing &= criteria->comments && !criteria->across_formats;
	if (rows->spacing && compare_files(criteria, old, new, ignore_difference, NULL) == 0)
		return 0;
	for (size_t i = 0; rows->spacing && i < old->docs.count; i++)
		rows->has_blank_lines |= has_loose_comments(rows, old->docs.at[i]->root, false);
	criteria->spacing = rows->spacing;
	count = compare_files(criteria, old, new, write_difference, rows);
	criteria->spacing = false;
	if (criteria->comments && needs_detached_row(rows, criteria, old)) {
		const struct tree *tree = old->docs.at[0];

		request_comment(rows,
				&(struct difference){
					.tree = tree,
					.documents = old->docs.at[old->docs.count - 1]->doc + 1,
					.old = tree->root,
					.new = tree->root,
					.comment = TYPE_DETACHED});
	}
	return count;
}
