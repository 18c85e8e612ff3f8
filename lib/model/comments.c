#include "model/comments.h"

#include "base/utf8.h"

static bool is_break(char c)
{
	return c == '\n' || c == '\r';
}

size_t comments_text_start(const struct source *source)
{
	return utf8_bom_length(source->text);
}

/* The search stops at the comment before, so that many on one long line stay linear. */
void comments_add(struct source *source, size_t start, size_t end)
{
	size_t count = source->comments.count;
	size_t floor = count ? source->comments.at[count - 1].start : comments_text_start(source);
	size_t line = start;

	while (line > floor && !is_break(source->text.ptr[line - 1]))
		line--;
	if (count && line == floor)
		line = source->comments.at[count - 1].line_start;
	VEC_PUSH(source->comments,
		 (struct comment){(uint32_t)line, (uint32_t)start, (uint32_t)end});
}

size_t comments_from(const struct source *source, size_t at)
{
	size_t low = 0;

	for (size_t high = source->comments.count; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (source->comments.at[middle].start < at)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

bool comments_between(const struct source *source, size_t start, size_t end)
{
	size_t index = comments_from(source, start);

	return index < source->comments.count && source->comments.at[index].start < end;
}

size_t comments_skip(const struct source *source, size_t at)
{
	for (;;) {
		size_t index;

		while (char_is_space(str_at(source->text, at)))
			at++;
		if (!char_in(str_at(source->text, at), "#/"))
			return at;
		index = comments_from(source, at);
		if (index == source->comments.count || source->comments.at[index].start != at)
			return at;
		at = source->comments.at[index].end;
	}
}

size_t comments_line_end(const struct source *source, size_t at)
{
	while (at < source->text.len && !is_break(source->text.ptr[at]))
		at++;
	return at;
}

static struct str as_written(const struct source *source, const struct comment *comment)
{
	return str_slice(source->text, comment->start, comment->end);
}

static bool ends_its_line(const struct source *source, const struct comment *comment)
{
	size_t at = comment->end;

	while (char_is_blank(str_at(source->text, at)))
		at++;
	return at == source->text.len || is_break(source->text.ptr[at]);
}

const struct comment *comments_ending_line(const struct source *source, size_t at)
{
	const struct comment *last;
	size_t low = 0;

	for (size_t high = source->comments.count; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (source->comments.at[middle].line_start <= at)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == 0)
		return NULL;
	last = &source->comments.at[low - 1];
	return last->start > at && ends_its_line(source, last) &&
			       !str_has(as_written(source, last), '\n')
		       ? last
		       : NULL;
}

size_t comments_margin_start(const struct source *source, size_t at)
{
	struct str text = source->text;

	while (at && char_is_blank(text.ptr[at - 1]))
		at--;
	return at == comments_text_start(source) || (at && is_break(text.ptr[at - 1])) ? at
										       : SIZE_MAX;
}

static bool is_right_above(const struct source *source, const struct comment *comment, size_t line)
{
	struct str text = source->text;
	size_t at = comment->end;

	while (char_is_blank(str_at(text, at)))
		at++;
	at += str_at(text, at) == '\r';
	at += str_at(text, at) == '\n';
	return at == line && comments_margin_start(source, comment->start) != SIZE_MAX;
}

bool comments_open_document(const struct source *source, size_t at)
{
	struct str text = source->text;

	while (at && char_is_space(text.ptr[at - 1]))
		at--;
	if (at <= comments_text_start(source))
		return true;
	return at >= 3 && str_starts(str_skip(text, at - 3), STR("---")) &&
	       comments_margin_start(source, at - 3) == at - 3;
}

size_t comments_above(const struct source *source, size_t at, size_t column)
{
	size_t own_line = comments_margin_start(source, at);
	size_t top = own_line;

	if (own_line == SIZE_MAX)
		return at;
	for (size_t index = comments_from(source, at); index; index--) {
		const struct comment *comment = &source->comments.at[index - 1];

		if (!is_right_above(source, comment, top) ||
		    comment->start - comment->line_start > column)
			break;
		top = comment->line_start;
	}
	return top == own_line || comments_open_document(source, top) ? own_line : top;
}

size_t comments_document_start(const struct source *source, size_t doc)
{
	if (doc == 0)
		return comments_text_start(source);
	return doc < source->docs.count ? comments_above(source, source->docs.at[doc].start, 0)
					: source->text.len;
}

struct str comment_text(const struct source *source, const struct comment *comment)
{
	struct str text = as_written(source, comment);

	if (str_starts(text, STR("/*")))
		text.len -= strlen("*/");
	return str_trim(str_skip(text, text.ptr[0] == '#' ? 1 : 2));
}

struct str comments_text_of_entry(const struct source *source, uint32_t value)
{
	const struct comment *comment = comments_ending_line(source, source->spans.at[value].entry);

	return comment ? comment_text(source, comment) : STR_NONE;
}

static const struct comment *on_first_line(const struct source *source, uint32_t value)
{
	return value == NO_ITEM ? NULL
				: comments_ending_line(source, source->spans.at[value].entry);
}

static bool has_bracket_on_line(const struct source *source, uint32_t collection,
				const struct comment *comment)
{
	struct span span = source->spans.at[collection];

	return source->items.at[collection].flags & ITEM_FLOW &&
	       (span.body >= comment->line_start || span.end <= comment->start);
}

/*
 * Of the entries that start on a comment's line, the innermost owns it, as the key does in
 * "- a: 1". It does not pass to one of several siblings, nor through a bracket on the line.
 */
static void pass_down(struct source *source, uint32_t parent, const struct comment *parents)
{
	struct item *item = &source->items.at[parent];
	bool passes = item->flags & ITEM_COMMENTED;
	const struct comment *previous = NULL;
	const struct comment *next = on_first_line(source, source_first_value(source, parent));

	FOR_VALUES (value, source, parent) {
		const struct comment *own = next;

		next = on_first_line(source, source_next_value(source, parent, value));
		if (own && own != previous && own != next && (passes || own != parents) &&
		    !has_bracket_on_line(source, parent, own)) {
			source->items.at[value].flags |= ITEM_COMMENTED;
			item->flags &= own == parents ? (uint8_t)~ITEM_COMMENTED : UINT8_MAX;
		}
		pass_down(source, value, own);
		previous = own;
	}
}

static bool any_follows_text(const struct source *source)
{
	for (size_t i = 0; i < source->comments.count; i++)
		if (comments_margin_start(source, source->comments.at[i].start) == SIZE_MAX)
			return true;
	return false;
}

void comments_find_owners(struct source *source)
{
	if (!any_follows_text(source))
		return;
	for (size_t i = 0; i < source->docs.count; i++) {
		uint32_t root = source->docs.at[i].root;
		struct span span = source->spans.at[root];
		const struct comment *own = on_first_line(source, root);

		/* An empty document sits where the next one starts. */
		if (own && (span.start < span.end || source->items.at[root].size))
			source->items.at[root].flags |= ITEM_COMMENTED;
		pass_down(source, root, own);
	}
}
