#include "patch/conflicts.h"

#include "model/comment_lines.h"
#include "model/comments.h"
#include "model/item_identity.h"
#include "model/number.h"
#include "model/row_sink.h"
#include "model/tree_stamps.h"
#include "row/stamp.h"

/* How long a sequence, or the stream, was when the rows were read, if all its rows are here. */
struct old_length {
	struct str place; /* a hash of the document's number and the sequence's path */
	size_t length;
};

/* What has been found out about one of the file's nodes. */
struct node_notes {
	struct str address;
	uint32_t removal_stamp;         /* of the del row that names it */
	uint32_t content, flat_content; /* of a collection, once it has been stamped */
	bool was_renamed; /* an item that has the name which one of the rows gives it */
};

struct classifier {
	struct draft *draft;
	const patch_row_list *patch_rows;
	size_t documents;
	struct table notes, old_lengths;
	size_t old_documents; /* 0 until old_lengths has been filled */
	struct buf scratch, comment;
};

static struct node_notes *notes_of(struct classifier *classifier, const struct node *node)
{
	return table_intern_address(&classifier->notes, classifier->draft->arena, node,
				    sizeof(struct node_notes));
}

static struct str place_of(struct classifier *classifier, const struct row *row, struct str segment)
{
	uint64_t hash =
		hash_text(hash_number(1, row->doc), str_between(row->path.ptr, segment.ptr));

	buf_set(&classifier->scratch, STR_OF_BYTES(hash));
	return buf_str(&classifier->scratch);
}

static void note_lengths(struct classifier *classifier, const struct row *row)
{
	struct str segment;
	uint32_t index;

	if (row->doc >= classifier->old_documents)
		classifier->old_documents = (size_t)row->doc + 1;
	for (struct str rest = row->path; path_next(&rest, &segment);) {
		struct old_length *known;

		if (!str_to_u32(segment, &index))
			continue;
		known = table_intern(&classifier->old_lengths, classifier->draft->arena,
				     place_of(classifier, row, segment), sizeof(*known));
		if (index >= known->length)
			known->length = (size_t)index + 1;
	}
}

/* A change of length changes every stamp in the sequence, so none of its rows has been dropped. */
static void find_old_lengths(struct classifier *classifier)
{
	struct joined_path joined = {0};

	for (size_t i = 0; i < classifier->patch_rows->count; i++) {
		struct row row = classifier->patch_rows->at[i].row;

		row.path = stored_path_join(classifier->patch_rows->at[i].path, &joined);
		if (row.stamp && !row.new_doc && (row.line || str_equal(row.path, PATH_ROOT)))
			note_lengths(classifier, &row);
	}
	buf_free(&joined.text);
}

/*
 * A context depends on the number of documents, and then on the length of each sequence on the
 * path. This one takes the first `kept` of those numbers from the file, and the others from the
 * rows. `levels` is set to how many numbers there are.
 */
static uint32_t context_with(struct classifier *classifier, const struct patch_row *patch_row,
			     size_t kept, size_t *levels)
{
	uint32_t context =
		stamp_context_of_stream(kept ? classifier->documents : classifier->old_documents);
	const struct node *node = patch_row->root;
	struct str rest = patch_row->row.path;
	struct str segment;

	*levels = 1;
	for (size_t depth = 0; path_next(&rest, &segment);
	     depth++, node = node_find(node, segment)) {
		const struct old_length *old;

		if (!segment_is_index(segment))
			continue;
		old = (*levels)++ < kept
			      ? NULL
			      : table_find(&classifier->old_lengths,
					   place_of(classifier, &patch_row->row, segment));
		context = stamp_context_of_items(context, depth,
						 old ? old->length : node_count(node));
	}
	return context;
}

static bool is_unedited(struct classifier *classifier, const struct patch_row *patch_row)
{
	uint32_t shown = row_context(&patch_row->row);
	size_t levels;

	if (shown == context_with(classifier, patch_row, SIZE_MAX, &levels))
		return true;
	if (!classifier->old_documents)
		find_old_lengths(classifier);
	for (size_t kept = levels; kept--;)
		if (shown == context_with(classifier, patch_row, kept, &levels))
			return true;
	return false;
}

/* A copy has no comment of its own. The text lasts until the next call. */
static struct str comment_in_file(struct classifier *classifier, const struct node *node,
				  enum type type)
{
	uint32_t item = intent_of(node)->item;

	if (!draft_has_text_of(classifier->draft, node))
		return STR_NONE;
	if (type == TYPE_COMMENT)
		return comments_text_of_entry(classifier->draft->source, item);
	classifier->comment.len = 0;
	comment_lines_read(&classifier->comment, classifier->draft->source, item, type);
	return buf_str(&classifier->comment);
}

/* Version 0.2 stamped a collection with one sum of all the rows in it, however deep they lie. */
static uint64_t sum_rows(const struct node *node)
{
	uint64_t sum = node_has_row(node) && node->line
			       ? hash_finish(hash_number(1, stamp_content(node->stamp)))
			       : 0;

	FOR_CHILDREN (child, node)
		sum += sum_rows(child);
	return sum;
}

static const struct node_notes *stamp_collection(struct classifier *classifier, struct node *node)
{
	struct node_notes *notes = notes_of(classifier, node);

	if (!notes->content) {
		stamp_tree(node, classifier->documents);
		notes->content = stamp_content(stamp_of_node(node));
		notes->flat_content = stamp_add(hash_finish(sum_rows(node)), false, 0);
	}
	return notes;
}

/* A user may turn any row of a node into another kind of row, so each of its stamps counts. */
static bool fits_node(struct classifier *classifier, const struct row *row, struct node *node)
{
	uint32_t content = stamp_content(row->stamp);
	uint32_t context = stamp_context_of_node(node, classifier->documents);
	struct row own = node_row(node);
	const struct node_notes *notes;

	classifier->scratch.len = 0;
	node_add_path(&classifier->scratch, node);
	own.path = path_of(&classifier->scratch);
	if (node_has_row(node) && content == row_stamp(&own, context))
		return true;
	own = (struct row){.path = own.path, .type = TYPE_COMMENT, .value = STR_NONE};
	if (row->type == TYPE_COMMENT && content == row_stamp(&own, context) &&
	    draft_has_text_of(classifier->draft, node) &&
	    !(classifier->draft->source->items.at[intent_of(node)->item].flags & ITEM_COMMENTED))
		return true;
	for (size_t i = 0; i < COMMENT_TYPE_COUNT; i++) {
		own = (struct row){.path = own.path, .type = comment_type(i)};
		own.value = comment_in_file(classifier, node, own.type);
		if ((own.value.len || own.type == row->type || own.type == TYPE_COMMENT) &&
		    content == row_stamp(&own, context))
			return true;
	}
	notes = node_first(node) ? stamp_collection(classifier, node) : NULL;
	return notes && (content == notes->content || content == notes->flat_content);
}

static bool fits_moved_or_commented_item(const struct classifier *classifier, const struct row *row,
					 const struct node *node)
{
	return (row->type == TYPE_BEFORE || type_is_comment(row->type)) &&
	       stamp_identity(row->stamp) && node->parent && node->parent->type == TYPE_SEQ &&
	       stamp_fits_addition(row->stamp, node->parent, node_key(node), classifier->documents);
}

/* `node` is the deepest one on the row's path, and `missing` is the rest of the path. */
static bool fits_content(struct classifier *classifier, const struct row *row, struct node *node,
			 struct str missing)
{
	struct str segment;

	if (!path_next(&missing, &segment))
		return fits_node(classifier, row, node) ||
		       fits_moved_or_commented_item(classifier, row, node);
	if (node->type == TYPE_SEQ)
		stamp_collection(classifier, node);
	return stamp_fits_addition(row->stamp, node, segment, classifier->documents);
}

static bool is_item_or_document(const struct node *node)
{
	return !node->parent || node->parent->type == TYPE_SEQ;
}

/* Whether the items on the row's path are those that it was made for. */
static bool fits_identity(const struct row *row, const struct node *node, struct str missing)
{
	uint32_t identity = stamp_identity(row->stamp);
	uint32_t own = stamp_identity(node->stamp);

	if (missing.len || !node->parent || !is_item_or_document(node) || node_is_collection(node))
		return stamp_fits_identity(row->stamp, node);
	return !identity || identity == own ||
	       identity == identity_of_scalar(node_value(node), own);
}

/* Rows that replace a node carry the stamp of the del row for it, and share that row's fate. */
static bool follows_removal(struct classifier *classifier, uint32_t stamp, const struct node *node)
{
	for (; node && classifier->notes.count; node = node->parent) {
		const struct node_notes *notes = table_find_address(&classifier->notes, node);

		if (notes && notes->removal_stamp == stamp)
			return true;
	}
	return false;
}

/* The entry that has the key which a rename row gives, or NULL. */
static const struct node *find_renamed(struct classifier *classifier, const struct row *row,
				       const struct node *parent, struct str missing)
{
	classifier->scratch.len = 0;
	segment_encode(&classifier->scratch, row->value, false);
	return path_parent(missing).len ? NULL : node_find(parent, buf_str(&classifier->scratch));
}

static bool agrees(struct classifier *classifier, const struct row *row, const struct node *node,
		   struct str missing)
{
	bool is_there = node && missing.len == 0;

	if (row->type == TYPE_DEL)
		return !is_there;
	if (row->type == TYPE_RENAME)
		return !is_there && node && find_renamed(classifier, row, node, missing);
	if (type_is_comment(row->type))
		return is_there &&
		       str_equal(str_trim(row->value).len ? comment_trim(row->type, row->value)
							  : STR_NONE,
				 comment_in_file(classifier, node, row->type));
	return is_there && node_says(node, row);
}

/* TOML's reader gives plain digits for the 1_000, 0o755 or 0b1 that such a row has written. */
static bool has_written_number(const struct row *row, const struct node *node)
{
	return node && node->type == row->type &&
	       (str_has(row->value, '_') || char_in(str_at(row->value, 1), "ob")) &&
	       number_texts_equal(row->type, node_value(node), row->value);
}

static struct str describe(struct classifier *classifier, const struct row *row,
			   const struct node *node)
{
	struct buf *text = &classifier->scratch;

	text->len = 0;
	if (!node)
		buf_add_cstr(text, "nothing");
	else if (type_is_comment(row->type))
		buf_printf(text, "the comment '%.*s'",
			   STR_ARG(comment_in_file(classifier, node, row->type)));
	else if (node_is_collection(node))
		buf_printf(text, "a %s of %zu entr%s", node->type == TYPE_MAP ? "mapping" : "list",
			   node_count(node), node_count(node) == 1 ? "y" : "ies");
	else
		buf_printf(text, "'%.*s'", STR_ARG(node_value(node)));
	return arena_copy(classifier->draft->arena, buf_str(text));
}

/* In a document that is new as a whole, a row that was read can only come from some other file. */
static enum row_state classify_in_new_document(const struct classifier *classifier,
					       struct patch_row *patch_row)
{
	patch_row->in_file = STR("nothing");
	if (patch_row->row.line || classifier->draft->creates || classifier->draft->options->create)
		return ROW_FITS;
	return patch_row->row.stamp == stamp_for_new_document(classifier->documents) ? ROW_FITS
										     : ROW_CONFLICT;
}

/* An index past the end does not show that the item is gone: it may have moved up. */
static bool may_have_moved_up(const struct row *row, const struct node *node, struct str missing)
{
	return row->type == TYPE_DEL &&
	       (!node || (missing.len && node->type == TYPE_SEQ && node_first(node)));
}

/* A row that changes what an item is known by finds another identity on its second run. */
static void note_new_name(struct classifier *classifier, const struct node *field)
{
	for (const struct node *at = field->parent; at; at = at->parent)
		if (is_item_or_document(at) &&
		    identity_depends_on(classifier->draft->source, intent_of(at)->item,
					intent_of(field)->item))
			notes_of(classifier, at)->was_renamed = true;
}

static enum row_state classify(struct classifier *classifier, struct patch_row *patch_row)
{
	const struct row *row = &patch_row->row;
	struct str missing = row->path;
	struct node *node = patch_row->root ? node_follow(patch_row->root, &missing) : NULL;
	bool is_removal = row->type == TYPE_DEL;
	bool is_done;
	bool is_in_place;

	if (intent_has(patch_row->root, INTENT_ADDED))
		return classify_in_new_document(classifier, patch_row);
	is_done = agrees(classifier, row, node, missing);
	if (!is_removal && follows_removal(classifier, row->stamp, node))
		return is_done ? ROW_DONE : ROW_FITS;
	if (is_removal && !is_done)
		notes_of(classifier, node)->removal_stamp = row->stamp;
	is_in_place = !may_have_moved_up(row, node, missing) &&
		      (!node || fits_identity(row, node, missing));
	if (is_in_place && is_done)
		return is_unedited(classifier, patch_row) ? ROW_UNCHANGED : ROW_DONE;
	if (is_in_place && node && fits_content(classifier, row, node, missing))
		return ROW_FITS;
	patch_row->in_file = describe(classifier, row, missing.len ? NULL : node);
	if (is_unedited(classifier, patch_row))
		return is_done ? ROW_UNCHANGED : ROW_STALE;
	if (is_in_place && missing.len == 0 && has_written_number(row, node))
		return ROW_DONE;
	if (is_done && classifier->draft->options->force)
		return ROW_DONE;
	if (is_done && type_is_data(row->type))
		note_new_name(classifier, node);
	if (is_done && row->type == TYPE_RENAME)
		note_new_name(classifier, find_renamed(classifier, row, node, missing));
	/* The rows that replace a whole item give it another identity, and may have done so. */
	patch_row->is_misplaced =
		!is_in_place && (is_done || !is_removal || !is_item_or_document(node));
	return ROW_CONFLICT;
}

/* Within an item that the rows have renamed already, a row that changes nothing is no fault. */
static void excuse_if_renamed(struct classifier *classifier, struct patch_row *patch_row)
{
	struct str missing = patch_row->row.path;
	const struct node *node = node_follow(patch_row->root, &missing);

	if (may_have_moved_up(&patch_row->row, node, missing))
		return;
	for (const struct node *at = node; at; at = at->parent)
		patch_row->is_misplaced &= !notes_of(classifier, at)->was_renamed;
	if (!patch_row->is_misplaced && agrees(classifier, &patch_row->row, node, missing))
		patch_row->state = ROW_DONE;
}

bool conflicts_classify(struct draft *draft, patch_row_list *patch_rows)
{
	struct classifier classifier = {draft, patch_rows, draft_count_documents(draft)};
	bool ok = true;

	for (int deleting = 1; deleting >= 0; deleting--) {
		for (size_t i = 0; i < patch_rows->count; i++) {
			struct patch_row *patch_row = &patch_rows->at[i];

			if (patch_row->row.stamp && (patch_row->row.type == TYPE_DEL) == deleting)
				patch_row->state =
					classify(&classifier, patch_rows_at(patch_rows, i));
		}
	}
	for (size_t i = 0; i < patch_rows->count && ok; i++) {
		struct patch_row *patch_row = patch_rows_at(patch_rows, i);

		if (patch_row->is_misplaced && patch_row->root)
			excuse_if_renamed(&classifier, patch_row);
		ok = !patch_row->is_misplaced || draft->options->force ||
		     conflicts_refuse(draft, patch_row);
	}
	buf_free(&classifier.scratch);
	buf_free(&classifier.comment);
	return ok;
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

/* If so, the file may hold the very value that the row was made from, so the message says why. */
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
	buf_add_cstr(message, "; make the rows again");
	/* A row that a filter has aimed elsewhere looks like one whose file has changed. */
	if (row->line && type_is_data(row->type))
		buf_add_cstr(message, ", or, if its path or file name was changed on purpose, give "
				      "the row line 0");
	else if (!patch_row->is_misplaced)
		buf_add_cstr(message, ", or give --force");
	return false;
}
