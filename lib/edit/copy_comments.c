#include "edit/copy_comments.h"

#include "format/lines.h"
#include "format/origin.h"
#include "model/comments.h"

struct comment_copier {
	const struct comment_copy *copy;
	const struct source *source;
	struct table known; /* the texts of the comments that are there, or are reported as lost */
	struct arena arena;
	struct buf text, words;

	/* The node at hand. */
	const struct node *node;
	const struct origin *origin;
	uint32_t item;
	size_t entry;
};

/* A comment of several lines is still the same when it is indented anew. */
static void add_words(struct buf *out, struct str text)
{
	while (text.len)
		buf_add(out, str_trim(str_cut(&text, '\n')));
}

/* False if it was known before. */
static bool make_known(struct comment_copier *copier, struct str text)
{
	copier->words.len = 0;
	add_words(&copier->words, text);
	return table_add_key(&copier->known, &copier->arena, buf_str(&copier->words));
}

static struct str text_of(const struct comment_copier *copier, const struct comment *original)
{
	return comment_text(copier->origin->source, original);
}

static bool is_same(struct comment_copier *copier, const struct comment *original,
		    const struct comment *present)
{
	struct buf *words = &copier->words;
	size_t length;

	if (!present)
		return false;
	words->len = 0;
	add_words(words, text_of(copier, original));
	length = words->len;
	add_words(words, comment_text(copier->source, present));
	return str_equal((struct str){buf_str(words).ptr, length},
			 str_skip(buf_str(words), length));
}

/* Adds the comment with the target's marker, unless it has characters that would end it there. */
static bool add_comment(struct comment_copier *copier, const struct comment *original,
			struct str margin, struct str newline)
{
	struct str file = copier->origin->source->text;
	struct str written = str_slice(file, original->start, original->end);
	const char *mark = copier->copy->format->comment_mark;
	size_t start = copier->text.len;

	if (format_same_syntax(copier->origin->format, copier->copy->format)) {
		lines_add_reindented(&copier->text, written, line_margin(file, original->start).len,
				     margin, newline);
		return true;
	}
	for (struct str rest = text_of(copier, original);;) {
		struct str line = str_trim(str_cut(&rest, '\n'));

		if (comment_check_text(line)) {
			copier->text.len = start;
			return false;
		}
		buf_printf(&copier->text, line.len ? "%s " : "%s", mark);
		buf_add(&copier->text, line);
		if (rest.len == 0)
			return true;
		buf_add(&copier->text, newline);
		buf_add(&copier->text, margin);
	}
}

/* Gives the comment a line of its own at `at`, `extra` spaces further in than the entry's line. */
static void insert_line(struct comment_copier *copier, size_t at, const struct comment *original,
			size_t extra)
{
	struct str margin = line_margin(copier->source->text, copier->entry);
	struct str newline = line_break(copier->source->text, copier->entry);

	buf_set(&copier->text, margin);
	buf_add_repeated(&copier->text, ' ', extra);
	if (!add_comment(copier, original, margin, newline))
		return;
	buf_add(&copier->text, newline);
	make_known(copier, text_of(copier, original));
	at += copier->copy->offset;
	text_edits_replace_lines(copier->copy->edits, at, at, buf_str(&copier->text), newline);
}

static void insert_blank_line(struct comment_copier *copier, size_t at)
{
	struct str newline = line_break(copier->source->text, copier->entry);

	at += copier->copy->offset;
	text_edits_replace_lines(copier->copy->edits, at, at, newline, newline);
}

static bool precedes_blank_line(struct str text, size_t at)
{
	size_t next = line_next(text, at);

	return skip_blank_lines(text, next) > next;
}

/* Whether the new text has the same comments from `index` on. */
static bool are_present(struct comment_copier *copier, struct comment_range range, size_t index)
{
	for (size_t i = range.first; i < range.end; i++, index++)
		if (index >= copier->source->comments.count ||
		    !is_same(copier, &copier->origin->source->comments.at[i],
			     &copier->source->comments.at[index]))
			return false;
	return true;
}

static void copy_above(struct comment_copier *copier)
{
	const struct source *from = copier->origin->source;
	const struct source *source = copier->source;
	struct comment_range range = copier->origin->above;
	size_t count = range.end - range.first;
	size_t next = comments_from(source, copier->entry);
	size_t line;

	if (range.first >= range.end || !line_opens_at(source->text, copier->entry))
		return;
	if (node_comment_of(copier->node, TYPE_ABOVE).len) {
		for (size_t i = range.first; i < range.end; i++)
			make_known(copier, text_of(copier, &from->comments.at[i]));
		return;
	}
	line = line_start(source->text, copier->entry);
	if (count <= next && are_present(copier, range, next - count) &&
	    line_starts_at(source->text, source->comments.at[next - 1].start) &&
	    comments_skip(source, source->comments.at[next - 1].start) >= line)
		return;
	for (size_t i = range.first; i < range.end; i++) {
		insert_line(copier, line, &from->comments.at[i], 0);
		if (precedes_blank_line(from->text, from->comments.at[i].end))
			insert_blank_line(copier, line);
	}
}

/* A comment that stood further in than the entry would become a part of a block scalar. */
static void copy_below(struct comment_copier *copier)
{
	const struct source *from = copier->origin->source;
	const struct source *source = copier->source;
	struct comment_range range = copier->origin->below;
	uint32_t last = source_next(source, copier->item) - 1;
	bool follows_block = source->items.at[last].style >= STYLE_LITERAL;
	size_t at;

	if (range.first >= range.end || !line_opens_at(source->text, copier->entry))
		return;
	at = line_next(source->text, value_end(source, copier->item));
	if (are_present(copier, range, comments_from(source, at)))
		return;
	for (size_t i = range.first; i < range.end; i++) {
		const struct comment *comment = &from->comments.at[i];
		size_t outer =
			line_margin(from->text, from->spans.at[copier->origin->item].entry).len;
		size_t column = comment->start - comment->line_start;

		if (!follows_block && line_follows_blank(from->text, comment->start))
			insert_blank_line(copier, at);
		insert_line(copier, at, comment,
			    follows_block || column < outer ? 0 : column - outer);
	}
}

/* Whether a comment at the end of the entry's first line would be the entry's own. */
static bool owns_first_line(const struct comment_copier *copier)
{
	const struct source *source = copier->source;
	const struct item *item = &source->items.at[copier->item];
	struct span span = source->spans.at[copier->item];
	uint32_t first = source_first_value(source, copier->item);
	size_t end;

	if (!line_opens_at(source->text, copier->entry))
		return false;
	end = comments_line_end(source, copier->entry);
	if (!item_is_collection(item))
		return item->style >= STYLE_LITERAL || span.end <= end || span.body > end;
	return item->flags & ITEM_FLOW || first == NO_ITEM || source->spans.at[first].entry > end;
}

static void append_to_line(struct comment_copier *copier, size_t at, const struct comment *original)
{
	const struct comment *old = comments_ending_line(copier->source, at);
	struct str from = copier->origin->source->text;
	size_t gap = original->start - skip_blanks_back(from, original->start);
	size_t end = comments_line_end(copier->source, at);
	size_t start = skip_blanks_back(copier->source->text, old ? old->start : end);

	copier->text.len = 0;
	buf_add_repeated(&copier->text, ' ', gap ? gap : 1);
	if (!add_comment(copier, original, STR_NONE, STR(" ")))
		return;
	make_known(copier, text_of(copier, original));
	text_edits_replace(copier->copy->edits, copier->copy->offset + start,
			   copier->copy->offset + end, buf_str(&copier->text));
}

static void put_above(struct comment_copier *copier, const struct comment *original)
{
	if (line_opens_at(copier->source->text, copier->entry))
		insert_line(copier, line_start(copier->source->text, copier->entry), original, 0);
}

/* A comment that the line has gives way only if it is this entry's, from the file as it was. */
static void copy_first_line(struct comment_copier *copier, const struct comment *original)
{
	const struct comment *present = comments_ending_line(copier->source, copier->entry);
	bool is_own = copier->source->items.at[copier->item].flags & ITEM_COMMENTED;

	if (node_comment(copier->node).len)
		make_known(copier, text_of(copier, original));
	else if (is_same(copier, original, present))
		return;
	else if (owns_first_line(copier) && (!present || (is_own && !copier->origin->is_moved)))
		append_to_line(copier, copier->entry, original);
	else
		put_above(copier, original);
}

static void copy_last_line(struct comment_copier *copier, const struct comment *original)
{
	const struct source *source = copier->source;
	size_t end = source->spans.at[copier->item].end;
	const struct comment *present = comments_ending_line(source, end - 1);
	size_t next = skip_blanks(source->text, end + (str_at(source->text, end) == ','));

	if (is_same(copier, original, present))
		return;
	if ((next == source->text.len || char_in(source->text.ptr[next], "\r\n")) &&
	    comments_line_end(source, copier->entry) < end &&
	    origin_in(copier->node, copier->copy->format) &&
	    (source->items.at[copier->item].flags & ITEM_FLOW ||
	     source->items.at[copier->item].style == STYLE_SINGLE ||
	     source->items.at[copier->item].style == STYLE_DOUBLE))
		append_to_line(copier, end - 1, original);
	else
		put_above(copier, original);
}

/* A copy that only replaces an entry's value leaves the comments of its own entry behind. */
static bool brings_own_comments(const struct comment_copier *copier)
{
	const struct origin *origin = copier->origin;

	return origin->model->parent || origin->is_document || origin->is_moved ||
	       !copier->node->parent || intent_has(copier->node, INTENT_ADDED);
}

static void copy_entry(struct comment_copier *copier)
{
	if (!copier->copy->allows_comments || !brings_own_comments(copier))
		return;
	copy_above(copier);
	if (copier->origin->first_line)
		copy_first_line(copier, copier->origin->first_line);
	if (copier->origin->last_line)
		copy_last_line(copier, copier->origin->last_line);
	copy_below(copier);
}

static void report_comment(struct comment_copier *copier, const struct comment *original)
{
	if (original && make_known(copier, text_of(copier, original)))
		VEC_PUSH(*copier->copy->lost,
			 (struct lost_comment){copier->node, text_of(copier, original)});
}

static void report_range(struct comment_copier *copier, struct comment_range range)
{
	for (size_t i = range.first; i < range.end; i++)
		report_comment(copier, &copier->origin->source->comments.at[i]);
}

static void report_own(struct comment_copier *copier)
{
	if (!brings_own_comments(copier))
		return;
	report_range(copier, copier->origin->above);
	report_comment(copier, copier->origin->first_line);
	report_comment(copier, copier->origin->last_line);
	report_range(copier, copier->origin->below);
}

/* Inside a copy that has been changed, a comment may have gone with an entry that was removed. */
static void report_inside(struct comment_copier *copier)
{
	const struct origin *origin = copier->origin;
	struct span span = origin->source->spans.at[origin->item];
	struct comment_range inside = {comments_from(origin->source, span.body),
				       comments_from(origin->source, span.end)};

	inside.first += &origin->source->comments.at[inside.first] == origin->first_line;
	if (inside.first < inside.end && node_equal(copier->node, origin->model))
		report_range(copier, inside);
}

static void visit_copies(struct comment_copier *copier, const annotation_list *copies,
			 void (*visit)(struct comment_copier *))
{
	for (size_t i = 0; i < copies->count; i++) {
		copier->node = copies->at[i].node;
		copier->origin = node_origin(copier->node);
		copier->item = copies->at[i].item;
		copier->entry = copier->source->spans.at[copier->item].entry;
		if (copier->origin->source->comments.count)
			visit(copier);
	}
}

void copy_comments(const struct comment_copy *copy, const annotation_list *copies)
{
	struct comment_copier copier = {copy, copy->source};

	for (size_t i = 0; copies->count && i < copy->source->comments.count; i++)
		make_known(&copier, comment_text(copy->source, &copy->source->comments.at[i]));
	visit_copies(&copier, copies, copy_entry);
	if (copy->lost) {
		visit_copies(&copier, copies, report_own);
		visit_copies(&copier, copies, report_inside);
	}
	arena_free(&copier.arena);
	buf_free(&copier.text);
	buf_free(&copier.words);
}
