#include "patch/conflicts.h"

#include "model/comments.h"
#include "model/row_sink.h"
#include "model/tree_stamps.h"
#include "row/stamp.h"

/* How long a sequence, or the stream, was when the rows were read, if all its rows are here. */
struct old_length {
	struct str place; /* the document's number, and the sequence's path */
	size_t length;
};

struct judge {
	struct draft *draft;
	const patch_row_list *patch_rows;
	size_t documents;
	struct table old_lengths;
	size_t old_documents; /* 0 until the table has been filled */
	struct buf scratch;
};

static struct str place_of(struct judge *judge, const struct row *row, struct str segment)
{
	buf_set(&judge->scratch, (struct str){(const char *)&row->doc, sizeof(row->doc)});
	buf_add(&judge->scratch, str_between(row->path.ptr, segment.ptr));
	return buf_str(&judge->scratch);
}

static void note_lengths(struct judge *judge, const struct row *row)
{
	struct str segment;
	uint32_t index;

	if (row->doc >= judge->old_documents)
		judge->old_documents = (size_t)row->doc + 1;
	for (struct str rest = row->path; path_next(&rest, &segment);) {
		struct old_length *known;

		if (!str_to_u32(segment, &index))
			continue;
		known = table_intern(&judge->old_lengths, judge->draft->arena,
				     place_of(judge, row, segment), sizeof(*known));
		if (index >= known->length)
			known->length = (size_t)index + 1;
	}
}

/* When a length has changed, no row below it gets through the sieve, so those here are all. */
static void find_old_lengths(struct judge *judge)
{
	for (size_t i = 0; i < judge->patch_rows->count; i++) {
		const struct row *row = &judge->patch_rows->at[i].row;

		if (row->stamp && !row->new_doc && (row->line || str_equal(row->path, PATH_ROOT)))
			note_lengths(judge, row);
	}
}

/*
 * The row's context if the outermost `kept` counts, that of the documents first, are the file's,
 * and the others are as the rows show them. `levels` gets the number of counts.
 */
static uint32_t context_with(struct judge *judge, const struct patch_row *patch_row, size_t kept,
			     size_t *levels)
{
	uint32_t context = stamp_context_of_stream(kept ? judge->documents : judge->old_documents);
	const struct node *node = patch_row->root;
	struct str rest = patch_row->row.path;
	struct str segment;

	*levels = 1;
	for (size_t depth = 0; path_next(&rest, &segment);
	     depth++, node = node_find(node, segment)) {
		const struct old_length *old;

		if (!segment_is_index(segment))
			continue;
		old = (*levels)++ < kept ? NULL
					 : table_find(&judge->old_lengths,
						      place_of(judge, &patch_row->row, segment));
		context = stamp_context_of_items(context, depth,
						 old ? old->length : node_count(node));
	}
	return context;
}

static bool is_unedited(struct judge *judge, const struct patch_row *patch_row)
{
	uint32_t shown = stamp_context_in(&patch_row->row);
	size_t levels;

	if (shown == context_with(judge, patch_row, SIZE_MAX, &levels))
		return true;
	if (!judge->old_documents)
		find_old_lengths(judge);
	for (size_t kept = levels; kept--;)
		if (shown == context_with(judge, patch_row, kept, &levels))
			return true;
	return false;
}

/* A copy has no comment of its own. */
static struct str comment_in_file(const struct judge *judge, const struct node *node)
{
	uint32_t item = intent_of(node)->item;

	return item != NO_ITEM && judge->draft->nodes_by_item[item] == node
		       ? comments_text_of_entry(judge->draft->source, item)
		       : STR_NONE;
}

static uint32_t contents_stamp(const struct judge *judge, struct node *node)
{
	struct draft_extra *extra = draft_extra(judge->draft, node);

	if (!extra->contents_stamp) {
		stamp_tree(node, judge->documents);
		extra->contents_stamp = stamp_of_node(node);
	}
	return extra->contents_stamp;
}

/* A user may turn any row of a node into another kind of row, so each of its stamps counts. */
static bool fits_node(struct judge *judge, uint32_t stamp, struct node *node)
{
	uint32_t context = stamp_context_of_node(node, judge->documents);
	struct row own = node_row(node);

	judge->scratch.len = 0;
	node_add_path(&judge->scratch, node);
	own.path = path_of(&judge->scratch);
	if (node_has_row(node) && stamp == stamp_of_row(&own, context))
		return true;
	own = (struct row){
		.path = own.path, .type = TYPE_COMMENT, .value = comment_in_file(judge, node)};
	return stamp == stamp_of_row(&own, context) ||
	       (node_first(node) && stamp == contents_stamp(judge, node));
}

/* The row's maker may or may not have seen enough to know the context. */
static bool fits_gap(struct judge *judge, uint32_t stamp, const struct node *parent,
		     struct str missing)
{
	struct str segment = STR_NONE;

	path_next(&missing, &segment);
	judge->scratch.len = 0;
	node_add_path(&judge->scratch, parent);
	path_push(&judge->scratch, segment_canonical(segment));
	return stamp ==
		       stamp_of_missing(buf_str(&judge->scratch), stamp_context_below(parent, 0)) ||
	       stamp == stamp_of_missing(
				buf_str(&judge->scratch),
				stamp_context_below(
					parent, stamp_context_of_node(parent, judge->documents)));
}

/* Rows that replace a node carry the stamp of the del row for it, and share that row's fate. */
static bool follows_removal(uint32_t stamp, const struct node *node)
{
	for (; node; node = node->parent)
		if (draft_node_of(node)->extra &&
		    draft_node_of(node)->extra->removal_stamp == stamp)
			return true;
	return false;
}

static bool is_renamed_already(struct judge *judge, const struct row *row,
			       const struct node *parent, struct str missing)
{
	judge->scratch.len = 0;
	segment_encode(&judge->scratch, row->value, false);
	return path_parent(missing).len == 0 && node_find(parent, buf_str(&judge->scratch));
}

static bool agrees(struct judge *judge, const struct row *row, const struct node *node,
		   struct str missing)
{
	bool is_there = node && missing.len == 0;

	if (row->type == TYPE_DEL)
		return !is_there;
	if (row->type == TYPE_RENAME)
		return !is_there && node && is_renamed_already(judge, row, node, missing);
	if (row->type == TYPE_COMMENT)
		return is_there && str_equal(str_trim(row->value), comment_in_file(judge, node));
	return is_there && node_says(node, row);
}

static struct str describe(struct judge *judge, const struct row *row, const struct node *node)
{
	struct buf *text = &judge->scratch;

	text->len = 0;
	if (!node)
		buf_add_cstr(text, "nothing");
	else if (row->type == TYPE_COMMENT)
		buf_printf(text, "the comment '%.*s'", STR_ARG(comment_in_file(judge, node)));
	else if (node_is_collection(node))
		buf_printf(text, "a %s of %zu entr%s", node->type == TYPE_MAP ? "mapping" : "list",
			   node_count(node), node_count(node) == 1 ? "y" : "ies");
	else
		buf_printf(text, "'%.*s'", STR_ARG(node_value(node)));
	return arena_copy(judge->draft->arena, buf_str(text));
}

/* In a document that is new as a whole, a row that was read can only come from some other file. */
static enum row_state rule_on_new_document(const struct judge *judge, struct patch_row *patch_row)
{
	patch_row->in_file = STR("nothing");
	if (patch_row->row.line || judge->draft->creates || judge->draft->options->create)
		return ROW_FITS;
	return patch_row->row.stamp == stamp_for_new_document(judge->documents) ? ROW_FITS
										: ROW_CONFLICT;
}

static enum row_state rule_on(struct judge *judge, struct patch_row *patch_row)
{
	const struct row *row = &patch_row->row;
	struct str missing = row->path;
	struct node *node = patch_row->root ? node_follow(patch_row->root, &missing) : NULL;

	if (intent_has(patch_row->root, INTENT_ADDED))
		return rule_on_new_document(judge, patch_row);
	if (agrees(judge, row, node, missing))
		return ROW_AGREES;
	if (node && row->type == TYPE_DEL)
		draft_extra(judge->draft, node)->removal_stamp = row->stamp;
	if (node && ((row->type != TYPE_DEL && follows_removal(row->stamp, node)) ||
		     (missing.len ? fits_gap(judge, row->stamp, node, missing)
				  : fits_node(judge, row->stamp, node))))
		return ROW_FITS;
	patch_row->in_file = describe(judge, row, missing.len ? NULL : node);
	return is_unedited(judge, patch_row) ? ROW_STALE : ROW_CONFLICT;
}

void conflicts_classify(struct draft *draft, patch_row_list *patch_rows)
{
	struct judge judge = {draft, patch_rows, draft_count_documents(draft)};

	for (int deleting = 1; deleting >= 0; deleting--) {
		for (size_t i = 0; i < patch_rows->count; i++) {
			struct patch_row *patch_row = &patch_rows->at[i];

			if (patch_row->row.stamp && (patch_row->row.type == TYPE_DEL) == deleting)
				patch_row->state = rule_on(&judge, patch_row);
		}
	}
	buf_free(&judge.scratch);
}

/* A collection has no row to copy a line from, so its key's and its first child's both count. */
bool conflicts_check_line(const struct draft *draft, const struct patch_row *patch_row,
			  const struct node *node)
{
	if (patch_row->row.stamp || patch_row->row.line == 0 || draft->options->force ||
	    intent_has(node, INTENT_ADDED))
		return true;
	for (const struct node *at = node; at; at = node_first(at))
		if (patch_row->row.line == at->line)
			return true;
	return PATCH_ROW_FAIL(
		draft, patch_row,
		"the value is on line %u: the file has changed since the rows were made; "
		"make them again, or give --force",
		node->line);
}

/* The file may then hold the very value that the row was made from, and the message would puzzle.
 */
static bool may_have_shifted(const struct draft *draft, const struct row *row)
{
	struct str segment;

	for (struct str rest = row->path; path_next(&rest, &segment);)
		if (segment_is_item(segment) || str_equal(segment, PATH_APPEND))
			return true;
	return row->doc || draft_count_documents(draft) > 1;
}

bool conflicts_refuse(const struct draft *draft, const struct patch_row *patch_row)
{
	const struct row *row = &patch_row->row;
	struct buf *message = &draft->error->message;

	error_format(draft->error, row->file, row->line,
		     "%.*s: conflict: the file has %.*s there, and the row ", STR_ARG(row->path),
		     STR_ARG(patch_row->in_file));
	if (row->type == TYPE_DEL)
		buf_add_cstr(message, "removes it");
	else if (type_is_data(row->type) && !type_is_collection(row->type))
		buf_printf(message, "has '%.*s'", STR_ARG(row->value));
	else
		buf_printf(message, "has %s '%.*s'", type_name(row->type).ptr, STR_ARG(row->value));
	if (patch_row->node && node_is_collection(patch_row->node) && !type_is_data(row->type))
		buf_add_cstr(message, " (it has changed, or a filter saw only some of its rows)");
	else if (may_have_shifted(draft, row))
		buf_add_cstr(message, " (items or documents may have shifted)");
	buf_add_cstr(message, "; make the rows again, or give --force");
	if (row->line && str_is(patch_row->in_file, "nothing") && type_is_data(row->type))
		buf_add_cstr(message, "; a row that adds a path has 0 as its line field");
	return false;
}
