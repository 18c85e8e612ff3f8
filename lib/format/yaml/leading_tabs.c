#include "format/yaml/leading_tabs.h"

#include "format/lines.h"

/* A noncharacter: Unicode sets these aside for a program's internal use. */
#define STAND_IN STR("\xef\xb7\x90")

static bool ends_with_block_header(struct str line)
{
	const char *comment = memmem(line.ptr, line.len, " #", 2);

	line = str_trim(comment ? str_between(line.ptr, comment) : line);
	line.len -= str_ends(line, STR("+")) || str_ends(line, STR("-"));
	return (str_ends(line, STR("|")) || str_ends(line, STR(">"))) &&
	       (line.len == 1 || char_is_blank(line.ptr[line.len - 2]));
}

bool leading_tabs_hide(struct buf *copy, struct str text)
{
	const char *copied = text.ptr;
	bool follows_header = false;

	for (struct str rest = text; rest.len;) {
		struct str line = str_cut(&rest, '\n');
		size_t margin = 0;

		while (str_at(line, margin) == ' ')
			margin++;
		if (follows_header && margin && str_at(line, margin) == '\t') {
			buf_add(copy, str_between(copied, line.ptr + margin));
			buf_add(copy, STAND_IN);
			copied = line.ptr + margin + 1;
		}
		if (margin < line.len && line.ptr[margin] != '\r')
			follows_header = ends_with_block_header(line);
	}
	buf_add(copy, str_between(copied, text.ptr + text.len));
	return copied != text.ptr && !str_contains(text, STAND_IN);
}

/* Of the line that the scalar's first tab starts, without that tab. */
static size_t first_line_length(struct str written)
{
	size_t tab = line_next(written, 0);

	while (tab < written.len && written.ptr[tab] != '\t')
		tab++;
	return line_end(written, tab) - tab - 1;
}

/*
 * The break after a line that starts with a tab is never folded, but after the stand-in it is.
 * Only the value shows where: it was replaced by a space, or dropped before empty lines.
 */
static void unfold_first_line(struct buf *restored, struct str *rest, size_t line_length)
{
	size_t next = line_length;

	while (str_at(*rest, next) == '\n')
		next++;
	if (next >= rest->len || (next > line_length && char_is_blank(rest->ptr[next])))
		return;
	buf_add(restored, (struct str){rest->ptr, line_length});
	buf_add_char(restored, '\n');
	*rest = str_skip(*rest, line_length + (next == line_length));
}

bool leading_tabs_restore(struct buf *restored, struct str value, enum style style,
			  struct str written)
{
	const char *found;

	restored->len = 0;
	while ((found = memmem(value.ptr, value.len, STAND_IN.ptr, STAND_IN.len))) {
		struct str before = str_between(value.ptr, found);
		bool is_first = restored->len == 0 && str_count(before, '\n') == before.len;

		if (style != STYLE_LITERAL && (style != STYLE_FOLDED || !is_first))
			return false;
		buf_add(restored, before);
		buf_add_char(restored, '\t');
		value = str_skip(value, before.len + STAND_IN.len);
		if (style == STYLE_FOLDED)
			unfold_first_line(restored, &value, first_line_length(written));
	}
	buf_add(restored, value);
	return true;
}
