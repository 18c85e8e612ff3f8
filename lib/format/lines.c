#include "format/lines.h"

#include "base/simd.h"
#include "base/utf8.h"

/* Line breaks are those that libyaml knows, Unicode's included, so that we agree with its spans. */
static inline size_t break_length(struct str text, size_t at)
{
	char c = str_at(text, at);

	if (c & 0x80)
		return utf8_unicode_break_length(str_skip(text, at));
	return c == '\r' ? 1 + (str_at(text, at + 1) == '\n') : c == '\n';
}

/* Nearly every byte is printable ASCII, which is never part of a line break. */
static inline bool is_ordinary(char c)
{
	return c >= ' ' && c <= '~';
}

static inline bool is_line_start(struct str text, size_t at)
{
	size_t before;

	if (at == 0 || is_ordinary(text.ptr[at - 1]))
		return at == 0;
	before = utf8_character_start(text, at - 1);
	return before + break_length(text, before) == at ||
	       (at == UTF8_BOM.len && str_starts(text, UTF8_BOM));
}

size_t space_length(struct str text, size_t at)
{
	return char_is_blank(str_at(text, at)) ? 1 : break_length(text, at);
}

size_t line_start(struct str text, size_t at)
{
	while (!is_line_start(text, at))
		at--;
	return at;
}

size_t line_end(struct str text, size_t at)
{
	for (; at + sizeof(bytes) <= text.len; at += sizeof(bytes)) {
		unsigned unusual = bytes_mask(bytes_load(text.ptr + at) < ' ');

		if (unusual) {
			at += (size_t)__builtin_ctz(unusual);
			break;
		}
	}
	while (at < text.len && (is_ordinary(text.ptr[at]) || !break_length(text, at)))
		at++;
	return at;
}

size_t line_next(struct str text, size_t at)
{
	at = line_end(text, at);
	return at + break_length(text, at);
}

/* memmem is ten times as slow for two bytes that are both common. */
size_t line_find(struct str text, size_t from, char first)
{
	for (; from + sizeof(bytes) < text.len; from += sizeof(bytes))
		if (bytes_any((bytes_load(text.ptr + from) == '\n') &
			      (bytes_load(text.ptr + from + 1) == (signed char)first)))
			break;
	for (; from + 1 < text.len; from++)
		if (text.ptr[from] == '\n' && text.ptr[from + 1] == first)
			return from + 1;
	return text.len;
}

struct str line_margin(struct str text, size_t at)
{
	size_t start = line_start(text, at);

	return str_slice(text, start, skip_blanks(text, start));
}

size_t line_column(struct str text, size_t at)
{
	return utf8_count_characters(str_slice(text, line_start(text, at), at));
}

struct str line_break(struct str text, size_t at)
{
	struct str through = {text.ptr, line_next(text, at)};

	if (!is_line_start(text, through.len))
		through.len = line_start(text, at);
	if (str_ends(through, STR("\r\n")))
		return STR("\r\n");
	return str_ends(through, STR("\r")) ? STR("\r") : STR("\n");
}

bool line_starts_at(struct str text, size_t at)
{
	return is_line_start(text, skip_blanks_back(text, at));
}

bool line_opens_at(struct str text, size_t at)
{
	for (size_t before;
	     (before = skip_blanks_back(text, at)) < at && before && text.ptr[before - 1] == '-';)
		at = before - 1;
	return line_starts_at(text, at);
}

size_t skip_blanks(struct str text, size_t at)
{
	while (char_is_blank(str_at(text, at)))
		at++;
	return at;
}

size_t skip_blanks_back(struct str text, size_t at)
{
	while (at && char_is_blank(text.ptr[at - 1]))
		at--;
	return at;
}

size_t skip_gap(struct str text, size_t at)
{
	for (;;) {
		at = skip_blanks(text, at);
		if (str_at(text, at) != '#' && !break_length(text, at))
			return at;
		at = line_next(text, at);
	}
}

static bool is_blank_line(struct str text, size_t at)
{
	at = skip_blanks(text, at);
	return at == text.len || break_length(text, at);
}

size_t skip_blank_lines(struct str text, size_t at)
{
	while (at < text.len && is_blank_line(text, at))
		at = line_next(text, at);
	return at;
}

size_t skip_blank_lines_back(struct str text, size_t at)
{
	while (at && text.ptr[at - 1] == '\n') {
		size_t start =
			skip_blanks_back(text, at - 1 - (at > 1 && text.ptr[at - 2] == '\r'));

		if (!is_line_start(text, start))
			break;
		at = start;
	}
	return at;
}

size_t lines_widest(struct str text, size_t start, size_t end)
{
	size_t widest = 0;

	text.len = end;
	for (size_t at = line_start(text, start); at < end; at = line_next(text, at)) {
		size_t width = utf8_count_characters(str_slice(text, at, line_end(text, at)));

		widest = width > widest ? width : widest;
	}
	return widest;
}

bool lines_join_block(struct str text, size_t at, size_t indent)
{
	for (; at < text.len; at = line_next(text, at)) {
		struct str margin = str_slice(text, at, skip_blanks(text, at));

		if (margin.len > indent || str_has(margin, '\t'))
			return true;
		if (!is_blank_line(text, at))
			return margin.len == indent;
	}
	return false;
}

void lines_add_reindented(struct buf *out, struct str text, size_t old_margin, struct str margin,
			  struct str newline)
{
	for (size_t start = 0, end = 0;; start = end) {
		while (end < text.len && !char_in(text.ptr[end], "\r\n"))
			end++;
		buf_add(out, start && start < end ? margin : STR_NONE);
		buf_add(out, str_slice(text, start, end));
		if (end == text.len)
			return;
		buf_add(out, newline);
		end += break_length(text, end);
		for (size_t i = 0; i < old_margin && char_is_blank(str_at(text, end)); i++)
			end++;
	}
}

bool line_follows_blank(struct str text, size_t at)
{
	size_t breaks = 0;

	for (; at && char_is_space(text.ptr[at - 1]); at--)
		breaks += text.ptr[at - 1] == '\n';
	return at && breaks > 1;
}
