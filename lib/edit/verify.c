#include "edit/verify.h"

#include "edit/assign_comments.h"
#include "edit/document_ranges.h"
#include "edit/place_comments.h"
#include "format/lines.h"
#include "model/comments.h"

struct old_and_new {
	const struct draft *draft;
	const struct source *old, *new;
};

static bool refuse(const struct old_and_new *texts, const struct node *node, const char *reason)
{
	return intent_refuse(node, texts->draft->name, reason, texts->draft->error);
}

static bool has_moved_child(const struct node *mapping)
{
	FOR_CHILDREN (child, mapping)
		if (intent_has(child, INTENT_MOVED))
			return true;
	return false;
}

/*
 * A new key that no change has placed goes where its format wants it, and a merged key where its <<
 * stands. A scattered table counts from its first part, which a removal may take away.
 */
static bool check_order(const struct old_and_new *texts, const struct node *mapping)
{
	uint32_t previous = 0;

	if (mapping->type != TYPE_MAP || !intent_has(mapping, INTENT_DIRTY_BELOW) ||
	    (texts->draft->format->scatters && !has_moved_child(mapping)))
		return true;
	FOR_CHILDREN (child, mapping) {
		uint32_t item = draft_node_of(child)->new_item;

		if (item == NO_ITEM || (intent_has(child, INTENT_ADDED | INTENT_BORROWED) &&
					!intent_has(child, INTENT_MOVED)))
			continue;
		if (item < previous)
			return refuse(texts, child, "it would not stand in the intended order");
		previous = item;
	}
	return true;
}

static bool is_same(const struct old_and_new *texts, const struct comment *old,
		    const struct comment *new)
{
	if (!new)
		return false;
	return str_equal(comment_text(texts->old, old), comment_text(texts->new, new));
}

/* A value that has grown to several lines may have pushed the comment to its last one. */
static bool keeps_own_comment(const struct old_and_new *texts, const struct node *node,
			      struct span old, struct span new)
{
	const struct comment *comment = comments_ending_line(texts->old, old.entry);

	if (!(texts->old->items.at[intent_of(node)->item].flags & ITEM_COMMENTED) ||
	    (intent_has(node, INTENT_REWRITTEN) && old.body < comment->start &&
	     comment->start < old.end))
		return true;
	return is_same(texts, comment, comments_ending_line(texts->new, new.entry)) ||
	       is_same(texts, comment, comments_ending_line(texts->new, new.end - 1));
}

/* Its comments must be the last ones before it. Only an entry that holds it may come between. */
static bool keeps_comments_above(const struct old_and_new *texts, const struct node *node,
				 struct span old, struct span new)
{
	size_t old_end = comments_from(texts->old, old.entry);
	size_t new_end = comments_from(texts->new, new.entry);
	size_t count;

	if (!line_starts_at(texts->old->text, old.entry) ||
	    source_starts_with_child(texts->old, intent_of(node)->item))
		return true;
	count = old_end -
		comments_from(texts->old,
			      comments_above(texts->old, old.entry,
					     old.entry - line_start(texts->old->text, old.entry)));
	if (count == 0)
		return true;
	if (count > new_end ||
	    comments_skip(texts->new, texts->new->comments.at[new_end - 1].start) <
		    line_start(texts->new->text, new.entry))
		return false;
	for (size_t i = 1; i <= count; i++)
		if (!is_same(texts, &texts->old->comments.at[old_end - i],
			     &texts->new->comments.at[new_end - i]))
			return false;
	return true;
}

static bool check_own_comments(const struct old_and_new *texts, const struct node *node)
{
	uint32_t item = intent_of(node)->item;
	struct span old;
	struct span new;

	if (item == NO_ITEM || texts->draft->nodes_by_item[item] != node ||
	    texts->old->comments.count == 0)
		return true;
	old = texts->old->spans.at[item];
	new = texts->new->spans.at[draft_node_of(node)->new_item];
	return (keeps_own_comment(texts, node, old, new) &&
		(!node->parent || keeps_comments_above(texts, node, old, new))) ||
	       refuse(texts, node, "it would lose its comment");
}

/* What has not changed keeps its bytes, so only the entries beside a change are looked at. */
static bool check_entries(const struct old_and_new *texts, const struct node *node)
{
	if (draft_node_of(node)->new_item == NO_ITEM)
		return true;
	if (!check_own_comments(texts, node) || !check_order(texts, node))
		return false;
	FOR_CHILDREN (child, intent_has(node, INTENT_DIRTY) ? node : NULL)
		if (!check_entries(texts, child))
			return false;
	return true;
}

/* The old comments of a range, and which of them go with something that is removed. */
struct removed_comments {
	const struct source *source;
	size_t first, end;
	bool *may_go;
};

static void allow_loss(const struct removed_comments *removed, size_t start, size_t end)
{
	size_t index = comments_from(removed->source, start);

	for (index = index < removed->first ? removed->first : index;
	     index < removed->end && removed->source->comments.at[index].start < end; index++)
		removed->may_go[index - removed->first] = true;
}

/* Past the entry's comma, the comments on its last line, and those below that stand further in. */
static size_t end_with_comments(const struct source *source, struct span span)
{
	bool starts_line = line_starts_at(source->text, span.entry);
	size_t column = starts_line ? span.entry - line_start(source->text, span.entry) : 0;
	size_t limit = comments_skip(source, span.end);
	size_t end = span.end;

	if (str_at(source->text, limit) == ',')
		limit = comments_skip(source, limit + 1);
	for (size_t i = comments_from(source, end); i < source->comments.count; i++) {
		const struct comment *comment = &source->comments.at[i];

		if (comment->start >= limit || (comment->line_start >= span.end &&
						comment->start - comment->line_start <= column))
			break;
		end = comment->end;
	}
	return end;
}

static void allow_loss_with_removals(const struct removed_comments *removed,
				     const struct draft *draft, size_t doc)
{
	const struct source *source = removed->source;
	uint32_t root = source->docs.at[doc].root;

	if (intent_has(draft->nodes_by_item[root], INTENT_REMOVED))
		allow_loss(removed, comments_above(source, source->docs.at[doc].start, SIZE_MAX),
			   source->docs.at[doc].end + 4);
	for (uint32_t item = root; item < source_next(source, root); item++) {
		struct span span = source->spans.at[item];

		if (intent_has(draft->nodes_by_item[item], INTENT_REMOVED))
			allow_loss(removed, comments_above(source, span.entry, SIZE_MAX),
				   end_with_comments(source, span));
		else if (intent_has(draft->nodes_by_item[item], INTENT_REWRITTEN))
			allow_loss(removed, span.start,
				   item_is_collection(&source->items.at[item])
					   ? end_with_comments(source, span)
					   : span.body);
	}
}

struct comment_count {
	struct str text;
	size_t count;
};

static bool check_all_comments(const struct old_and_new *texts, const struct document_range *range)
{
	const struct draft *draft = texts->draft;
	struct removed_comments removed = {texts->old, comments_from(texts->old, range->start),
					   comments_from(texts->old, range->end)};
	struct table counts = {0};

	removed.may_go = arena_zeroed(draft->arena, removed.end - removed.first);
	for (size_t doc = range->first;
	     removed.end > removed.first && doc < range->last && doc < texts->old->docs.count;
	     doc++)
		if (intent_has(draft->roots[doc], INTENT_DIRTY | INTENT_REMOVED))
			allow_loss_with_removals(&removed, draft, doc);
	for (size_t i = 0; i < texts->new->comments.count; i++)
		((struct comment_count *)table_intern(
			 &counts, draft->arena,
			 comment_text(texts->new, &texts->new->comments.at[i]),
			 sizeof(struct comment_count)))
			->count++;
	for (size_t i = removed.first; i < removed.end; i++) {
		struct str text = comment_text(texts->old, &texts->old->comments.at[i]);
		struct comment_count *left = table_find(&counts, text);

		if (!removed.may_go[i - removed.first] && (!left || left->count-- == 0))
			return FAIL(draft->error, draft->name, 0,
				    "the comment '%.*s' would be lost", STR_ARG(text));
	}
	return true;
}

/* `parsed` is the range's new text, and each node has its `new_item` there. */
static bool check_order_and_comments(const struct draft *draft, const struct document_range *range,
				     const struct source *parsed)
{
	struct old_and_new texts = {draft, draft->source, parsed};

	for (size_t i = 0; i < range->roots.count; i++)
		if (!check_entries(&texts, range->roots.at[i]))
			return false;
	return check_all_comments(&texts, range);
}

struct verifier {
	struct draft *draft;
	struct reparse reparse;
	annotation_list annotations, copies;
	struct text_edits *edits;
	struct buf *text;
};

static void note_item(void *context, struct node *node, uint32_t item)
{
	struct verifier *verifier = context;

	draft_node_of(node)->new_item = item;
	if (!verifier->reparse.source->wants_spans)
		return;
	if (node_origin(node))
		VEC_PUSH(verifier->copies, (struct annotation){node, item});
	if (node_has_comments(node) || verifier->draft->pins_comments)
		VEC_PUSH(verifier->annotations, (struct annotation){node, item});
}

static size_t new_start(const struct verifier *verifier, const struct document_range *range)
{
	return text_edits_map(verifier->edits, range->start, range->starts_at_cut);
}

static bool check_data(struct verifier *verifier, const struct document_range *range)
{
	const char *text = buf_str(verifier->text).ptr;
	bool is_last = range->end == verifier->draft->source->text.len;
	size_t end = is_last ? verifier->text->len
			     : text_edits_map(verifier->edits, range->end, range->ends_at_cut);

	if (range->ends_at_cut &&
	    !document_starts_afresh(verifier->draft->format, buf_str(verifier->text), end))
		return FAIL(verifier->draft->error, verifier->draft->name, 0,
			    "two documents would run together");
	verifier->annotations.count = verifier->copies.count = 0;
	return reparse_and_compare(&verifier->reparse,
				   str_between(text + new_start(verifier, range), text + end),
				   range->roots.at, range->roots.count);
}

/* Comments have no part in the data, so a node that the new text does not spell out has none. */
static bool check_reached(const struct draft *draft, const struct node *node)
{
	if (draft_node_of(node)->new_item == NO_ITEM && node_has_comment_text(node))
		return intent_refuse(node, draft->name,
				     "it has no line of its own for a comment; if it comes through "
				     "an alias, comment the anchor",
				     draft->error);
	FOR_CHILDREN (child, node)
		if (intent_has(child, DRAFT_TOUCHED) && !check_reached(draft, child))
			return false;
	return true;
}

static bool refuse_inexact(const struct draft *draft)
{
	return FAIL(draft->error, draft->name, draft->error->line,
		    "cannot make this change exactly: %.*s; edit the file by hand",
		    STR_ARG(buf_str(&draft->error->message)));
}

static bool check_and_place_comments(struct verifier *verifier, const struct document_range *range,
				     struct text_edits *comments)
{
	const struct draft *draft = verifier->draft;

	if (!check_data(verifier, range) ||
	    !check_order_and_comments(draft, range, verifier->reparse.source))
		return refuse_inexact(draft);
	for (size_t i = 0; i < range->roots.count; i++)
		if (intent_has(range->roots.at[i], DRAFT_COMMENTED) &&
		    !check_reached(draft, range->roots.at[i]))
			return false;
	assign_comments(verifier->draft, verifier->reparse.source, &verifier->annotations);
	if (verifier->annotations.count &&
	    !place_comments(&verifier->reparse, &verifier->annotations, new_start(verifier, range),
			    comments))
		return false;
	copy_comments(&(struct comment_copy){draft->format, verifier->reparse.source,
					     draft_allows_comments(draft),
					     new_start(verifier, range), comments,
					     &verifier->draft->lost_comments},
		      &verifier->copies);
	return true;
}

static bool apply_comments(struct verifier *verifier, struct text_edits *comments)
{
	const struct draft *draft = verifier->draft;
	struct buf plain = *verifier->text;

	*verifier->text = (struct buf){0};
	text_edits_apply(comments, buf_str(&plain), verifier->text);
	buf_free(&plain);
	text_edits_compose(verifier->edits, comments);
	for (size_t i = 0; i < draft->ranges.count; i++) {
		if (!check_data(verifier, &draft->ranges.at[i]))
			return refuse_inexact(draft);
		for (size_t k = 0; k < verifier->annotations.count; k++)
			if (!place_comments_verify(&verifier->reparse, verifier->annotations.at[k]))
				return false;
	}
	return true;
}

/* Spans serve only to check and place comments. */
static bool involves_comments(const struct draft *draft)
{
	for (size_t i = 0; i < draft->ranges.count; i++)
		for (size_t k = 0; k < draft->ranges.at[i].roots.count; k++)
			if (intent_has(draft->ranges.at[i].roots.at[k], DRAFT_COMMENTED))
				return true;
	return draft->pins_comments || draft->source->comments.count;
}

bool verify_edits(struct draft *draft, struct text_edits *edits, struct buf *new_text,
		  struct source *parsed)
{
	struct verifier verifier = {draft,
				    {draft->format, draft->name, parsed, draft->error, note_item,
				     &verifier, draft->pins_comments},
				    .edits = edits,
				    .text = new_text};
	struct text_edits comments = {0};
	bool ok = text_edits_apply(edits, draft->source->text, new_text);

	if (!ok) {
		error_format(draft->error, draft->name, 0, "two edits would touch the same bytes");
		return refuse_inexact(draft);
	}
	parsed->wants_spans = involves_comments(draft);
	ok = assign_comments_check_removals(draft);
	for (size_t i = 0; i < draft->ranges.count && ok; i++)
		ok = check_and_place_comments(&verifier, &draft->ranges.at[i], &comments);
	ok = ok && (comments.list.count == 0 || apply_comments(&verifier, &comments));
	free(verifier.annotations.at);
	free(verifier.copies.at);
	text_edits_free(&comments);
	return ok;
}
