#include "edit/place_comments.h"

#include "base/utf8.h"
#include "edit/place_comment_lines.h"
#include "format/lines.h"
#include "model/comments.h"

const char *comment_check_text(struct str text)
{
	for (size_t at = 0; at < text.len; at++) {
		unsigned char c = (unsigned char)text.ptr[at];

		if (c == '\n' || c == '\r' || utf8_unicode_break_length(str_skip(text, at)))
			return "a comment cannot hold a line break";
		if ((c < ' ' && c != '\t') || c == 0x7f)
			return "a comment cannot hold a control character";
	}
	return NULL;
}

const char *comment_check(enum type type, struct str text)
{
	const char *obstacle = NULL;

	if (type == TYPE_COMMENT)
		return comment_check_text(text);
	while (text.len && !obstacle)
		obstacle = comment_check_text(str_cut_line(&text));
	return obstacle;
}

static struct str wanted_text(const struct node *node)
{
	return str_equal(node_comment(node), COMMENT_REMOVE) ? STR_NONE : node_comment(node);
}

struct annotator {
	const struct reparse *reparse;
	const struct source *source;
	struct text_edits *edits;
	size_t offset;
	VEC(const struct comment *) trailing; /* the comments that follow text on their lines */
	size_t next_trailing;
	struct buf text;
};

static void replace(const struct annotator *annotator, size_t start, size_t end, struct str text)
{
	text_edits_replace(annotator->edits, annotator->offset + start, annotator->offset + end,
			   text);
}

static void change_comment(struct annotator *annotator, const struct comment *old,
			   struct str wanted)
{
	struct str file = annotator->source->text;
	struct str text = comment_text(annotator->source, old);
	size_t start = (size_t)(text.ptr - file.ptr);

	if (str_equal(text, wanted))
		return;
	if (wanted.len == 0) {
		replace(annotator, skip_blanks_back(file, old->start), old->end, STR_NONE);
		return;
	}
	if (str_starts(str_skip(file, old->start), STR("/*")) && str_contains(wanted, STR("*/"))) {
		buf_set(&annotator->text, STR("// "));
		buf_add(&annotator->text, wanted);
		replace(annotator, old->start, old->end, buf_str(&annotator->text));
		return;
	}
	buf_set(&annotator->text,
		text.len || char_is_blank(file.ptr[start - 1]) ? STR_NONE : STR(" "));
	buf_add(&annotator->text, wanted);
	replace(annotator, start, start + text.len, buf_str(&annotator->text));
}

/* Whether the comment is the entry's, or that of an entry that it starts with, as in "- a: 1". */
static bool is_own_comment(const struct source *source, uint32_t item,
			   const struct comment *comment)
{
	for (; item != NO_ITEM && source->spans.at[item].entry < comment->start;
	     item = source_first_value(source, item))
		if (source->items.at[item].flags & ITEM_COMMENTED)
			return true;
	return false;
}

static bool is_outer_comment(const struct source *source, uint32_t item,
			     const struct comment *comment)
{
	while (item-- && source->spans.at[item].entry >= comment->line_start)
		if (source->items.at[item].flags & ITEM_COMMENTED)
			return true;
	return false;
}

/* A comment after several items is none's own. It can be removed, but not overwritten. */
static bool may_change(const struct source *source, uint32_t item, const struct comment *old,
		       struct str wanted)
{
	return str_equal(comment_text(source, old), wanted) || is_own_comment(source, item, old) ||
	       (wanted.len == 0 && !is_outer_comment(source, item, old));
}

static size_t gap_of(struct str text, const struct comment *comment)
{
	return comment->start - skip_blanks_back(text, comment->start);
}

/* The column that the comments on the lines around `at` are aligned in, or 0. */
static size_t aligned_column(const struct annotator *annotator, size_t nearest, size_t at)
{
	enum { NEAR = 400, REACH = 2 }; /* bytes, and comments to each side */
	struct str text = annotator->source->text;
	const struct comment *model = annotator->trailing.at[nearest];
	size_t column = line_column(text, model->start);

	if (model->start > at + NEAR || at > model->end + NEAR)
		return 0;
	for (size_t i = nearest < REACH ? 0 : nearest - REACH;
	     i <= nearest + REACH && i < annotator->trailing.count; i++) {
		const struct comment *other = annotator->trailing.at[i];

		if (line_column(text, other->start) == column &&
		    (gap_of(text, other) > 2 || gap_of(text, other) != gap_of(text, model)))
			return column;
	}
	return 0;
}

/* A new comment is set off as the nearest one is. Calls come in the order of the text. */
static size_t gap_before_new(struct annotator *annotator, size_t at)
{
	struct str text = annotator->source->text;
	const struct comment **all = annotator->trailing.at;
	size_t *next = &annotator->next_trailing;
	size_t width = line_column(text, at);
	size_t nearest;
	size_t column;

	if (annotator->trailing.count == 0)
		return 2;
	while (*next < annotator->trailing.count && all[*next]->start < at)
		++*next;
	nearest = *next - (*next == annotator->trailing.count ||
			   (*next && at - all[*next - 1]->end < all[*next]->start - at));
	column = aligned_column(annotator, nearest, at);
	if (column > width)
		return column - width;
	return gap_of(text, all[nearest]) == 1 ? 1 : 2;
}

static bool place(struct annotator *annotator, struct annotation annotation, size_t end_of_line)
{
	const struct source *source = annotator->source;
	const struct item *item = &source->items.at[annotation.item];
	struct span span = source->spans.at[annotation.item];
	const struct comment *old = comments_ending_line(source, span.entry);
	struct str wanted = wanted_text(annotation.node);

	if (old && !may_change(source, annotation.item, old, wanted))
		return intent_refuse(annotation.node, annotator->reparse->name,
				     "it shares its line with other entries, and the comment there "
				     "is not its own",
				     annotator->reparse->error);
	if (old)
		change_comment(annotator, old, wanted);
	if (old || wanted.len == 0)
		return true;
	if (!item_is_collection(item) && item->style < STYLE_LITERAL && span.body < end_of_line &&
	    end_of_line < span.end)
		return intent_refuse(
			annotation.node, annotator->reparse->name,
			"its first line ends inside the value, where no comment can stand",
			annotator->reparse->error);
	annotator->text.len = 0;
	buf_add_repeated(&annotator->text, ' ', gap_before_new(annotator, end_of_line));
	buf_printf(&annotator->text, "%s ", annotator->reparse->format->comment_mark);
	buf_add(&annotator->text, wanted);
	replace(annotator, end_of_line, end_of_line, buf_str(&annotator->text));
	return true;
}

static int compare_entries(const void *left, const void *right)
{
	const struct annotation *a = left;
	const struct annotation *b = right;

	return (a->entry > b->entry) - (a->entry < b->entry);
}

bool place_comments(const struct reparse *reparse, annotation_list *list, size_t offset,
		    struct text_edits *edits)
{
	const struct source *source = reparse->source;
	struct annotator annotator = {reparse, source, edits, offset};
	size_t end_of_line = 0;
	const struct node *previous = NULL;
	bool ok = place_comment_lines(reparse, list, offset, edits);

	for (size_t i = 0; i < source->comments.count; i++)
		if (!line_starts_at(source->text, source->comments.at[i].start))
			VEC_PUSH(annotator.trailing, &source->comments.at[i]);
	for (size_t i = 0; i < list->count; i++)
		list->at[i].entry = source->spans.at[list->at[i].item].entry;
	if (list->count)
		qsort(list->at, list->count, sizeof(struct annotation), compare_entries);
	for (size_t i = 0; i < list->count && ok; i++) {
		const struct annotation *each = &list->at[i];

		if (node_comment(each->node).len == 0)
			continue;
		if (previous && each->entry < end_of_line) {
			ok = str_equal(node_comment(each->node), node_comment(previous)) ||
			     intent_refuse(each->node, reparse->name,
					   "rows disagree: an entry on the same line gets another "
					   "comment",
					   reparse->error);
			continue;
		}
		previous = each->node;
		end_of_line = comments_line_end(source, each->entry);
		ok = place(&annotator, *each, end_of_line);
	}
	buf_free(&annotator.text);
	free(annotator.trailing.at);
	return ok;
}

bool place_comments_verify(const struct reparse *reparse, struct annotation annotation)
{
	return node_comment(annotation.node).len == 0 ||
	       str_equal(comments_text_of_entry(reparse->source, annotation.item),
			 wanted_text(annotation.node)) ||
	       intent_refuse(annotation.node, reparse->name,
			     "the comment would not read back as it was given", reparse->error);
}

static void collect(void *context, struct node *node, uint32_t item)
{
	annotation_list *list = context;

	if (node_has_comments(node))
		VEC_PUSH(*list, (struct annotation){node, item});
}

bool place_comments_in_new_text(const struct reparse *reparse, struct buf *text,
				struct node *const *roots, size_t count)
{
	struct reparse collecting = *reparse;
	annotation_list list = {0};
	struct text_edits edits = {0};
	struct buf plain = *text;
	bool ok;

	collecting.found = collect;
	collecting.context = &list;
	ok = reparse_and_compare(&collecting, buf_str(text), roots, count) &&
	     place_comments(&collecting, &list, 0, &edits);
	if (ok && edits.list.count) {
		*text = (struct buf){0};
		text_edits_apply(&edits, buf_str(&plain), text);
		buf_free(&plain);
		list.count = 0;
		ok = reparse_and_compare(&collecting, buf_str(text), roots, count);
		for (size_t i = 0; ok && i < list.count; i++)
			ok = place_comments_verify(&collecting, list.at[i]);
	}
	free(list.at);
	text_edits_free(&edits);
	return ok;
}
