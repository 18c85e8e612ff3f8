#include "format/yaml/quote.h"

#include "base/simd.h"
#include "base/utf8.h"
#include "format/double_quotes.h"
#include "format/yaml/old_breaks.h"

/* How far past the width a line may grow while it keeps its old break. */
enum { MODEL_SLACK = 8 };

static bool is_document_marker(struct str text)
{
	return str_starts(text, STR("---")) || str_starts(text, STR("..."));
}

static bool can_start_plain(struct str text, bool in_flow)
{
	char first = text.ptr[0];

	if (first == '-' || first == '?' || first == ':')
		return text.len > 1 && text.ptr[1] != ' ' && !is_document_marker(text) &&
		       (first == '-' || !in_flow);
	return !char_in(first, " ,[]{}#&*!|>'\"%@`") && !is_document_marker(text);
}

/* How many bytes from the start cannot end a plain scalar outside brackets. */
static size_t safe_in_plain(struct str text)
{
	size_t at = 0;

	for (; at + sizeof(bytes) <= text.len; at += sizeof(bytes)) {
		bytes step = bytes_load(text.ptr + at);

		if (bytes_any((step == '\n') | (step == '\t') | (step == '#') | (step == ':')))
			break;
	}
	return at;
}

bool quote_allows_plain(struct str text, bool in_flow)
{
	if (text.len == 0 || !can_start_plain(text, in_flow) || text.ptr[text.len - 1] == ' ')
		return false;
	for (size_t i = in_flow ? 0 : safe_in_plain(text); i < text.len; i++) {
		char c = text.ptr[i];

		if (c == '\n' || c == '\t' || (c == '#' && text.ptr[i - 1] == ' ') ||
		    (c == ':' && (i + 1 == text.len || text.ptr[i + 1] == ' ')) ||
		    (in_flow && char_in(c, ",[]{}?")))
			return false;
	}
	return !double_quotes_needed(text);
}

bool quote_allows_single(struct str text, const struct wrap *wrap)
{
	for (size_t i = 0; i < text.len; i++) {
		/* Blanks at a line's ends are not part of a quoted scalar. */
		if (text.ptr[i] == '\n' && (wrap->newline.len == 0 || wrap->indent == 0 ||
					    (i && char_is_blank(text.ptr[i - 1])) ||
					    (i + 1 < text.len && char_is_blank(text.ptr[i + 1]))))
			return false;
	}
	return !double_quotes_needed(text);
}

bool quote_allows_block(struct str text)
{
	return str_trim(text).len > 0 && !double_quotes_needed(text);
}

/* A reader folds a line break back into one space, and drops the blanks around it. */
static bool can_break_at(struct str text, size_t at)
{
	return text.ptr[at] == ' ' && at > 0 && at + 1 < text.len &&
	       !char_is_space(text.ptr[at - 1]) && !char_is_space(text.ptr[at + 1]) &&
	       text.ptr[at - 1] != '\\' && !is_document_marker(str_skip(text, at + 1));
}

static void start_line(struct buf *out, const struct wrap *wrap)
{
	buf_add(out, wrap->newline);
	buf_add_repeated(out, ' ', wrap->indent);
}

/* A scalar's whole text, while its lines are written. */
struct line_filler {
	const struct wrap *wrap;
	const char *start;
	uint8_t *breaks; /* from old_breaks_find, or NULL without a model */
};

static struct line_filler filler_of(struct str text, const struct wrap *wrap)
{
	return (struct line_filler){wrap, text.ptr,
				    wrap->model.len ? old_breaks_find(text, wrap->model) : NULL};
}

/* Whether to break at this space, before a word that would otherwise end at the column. */
static bool breaks_at(const struct line_filler *filler, const char *space, size_t column)
{
	enum old_break old =
		filler->breaks ? filler->breaks[space - filler->start] : BREAK_AT_WIDTH;

	if (old == BREAK_ALWAYS || old == BREAK_NEVER)
		return old == BREAK_ALWAYS;
	return column > filler->wrap->width + (old == BREAK_PAST_WIDTH ? MODEL_SLACK : 0);
}

/* Adds a part of the text that has no newlines, starting at `column`. */
static void add_filled(struct buf *out, struct str text, const struct line_filler *filler,
		       size_t column)
{
	const struct wrap *wrap = filler->wrap;

	for (size_t start = 0, end; start < text.len; start = end) {
		struct str word;
		size_t length;

		for (end = start + 1; end < text.len && !(wrap->width && can_break_at(text, end));)
			end++;
		word = (struct str){text.ptr + start, end - start};
		length = utf8_count_characters(word);
		if (start && breaks_at(filler, word.ptr, column + length)) {
			start_line(out, wrap);
			column = wrap->indent;
			word = str_skip(word, 1);
			length--;
		}
		buf_add(out, word);
		column += length;
	}
}

static void add_single(struct buf *out, struct str text)
{
	buf_add_char(out, '\'');
	for (size_t i = 0; i < text.len; i++)
		buf_add_repeated(out, text.ptr[i], text.ptr[i] == '\'' ? 2 : 1);
	buf_add_char(out, '\'');
}

static void add_unwrapped(struct buf *out, struct str text, enum style style)
{
	if (style == STYLE_PLAIN)
		buf_add(out, text);
	else
		(style == STYLE_SINGLE ? add_single : double_quotes_add)(out, text);
}

void quote_add(struct buf *out, struct str text, enum style style, const struct wrap *wrap)
{
	struct buf written = {0};
	struct line_filler filler;
	struct str rest;

	if (wrap->newline.len == 0) {
		add_unwrapped(out, text, style);
		return;
	}
	add_unwrapped(&written, text, style);
	rest = buf_str(&written);
	filler = filler_of(rest, wrap);
	add_filled(out, str_cut(&rest, '\n'), &filler, wrap->column);
	/* Only single quotes get here: each newline of the text is one empty line. */
	while (rest.len) {
		struct str line = str_cut(&rest, '\n');

		buf_add(out, wrap->newline);
		if (line.len)
			start_line(out, wrap);
		add_filled(out, line, &filler, wrap->indent);
	}
	free(filler.breaks);
	buf_free(&written);
}

bool quote_needs_indent_digit(struct str text)
{
	while (str_starts(text, STR("\n")))
		text = str_skip(text, 1);
	return text.len && char_is_blank(text.ptr[0]);
}

bool quote_needs_keeping(struct str text)
{
	return str_ends(text, STR("\n\n"));
}

void quote_add_block_header(struct buf *out, struct str text, enum style style, size_t step)
{
	buf_add_char(out, style == STYLE_FOLDED ? '>' : '|');
	if (quote_needs_indent_digit(text))
		buf_add_number(out, step);
	if (quote_needs_keeping(text))
		buf_add_char(out, '+');
	else if (!str_ends(text, STR("\n")))
		buf_add_char(out, '-');
}

/* Whether the next line that is not empty is one that a folded scalar joins to the one before. */
static bool next_line_folds(struct str rest)
{
	while (str_starts(rest, STR("\n")))
		rest = str_skip(rest, 1);
	return rest.len && !char_is_blank(rest.ptr[0]);
}

void quote_add_block_body(struct buf *out, struct str text, enum style style,
			  const struct wrap *wrap)
{
	struct line_filler filler =
		style == STYLE_FOLDED ? filler_of(text, wrap) : (struct line_filler){0};

	while (text.len) {
		struct str line = str_cut(&text, '\n');
		bool folds = style == STYLE_FOLDED && line.len && !char_is_blank(line.ptr[0]);

		if (line.len)
			buf_add_repeated(out, ' ', wrap->indent);
		if (folds)
			add_filled(out, line, &filler, wrap->indent);
		else
			buf_add(out, line);
		buf_add(out, wrap->newline);
		if (folds && next_line_folds(text))
			buf_add(out, wrap->newline);
	}
	free(filler.breaks);
}

void quote_add_tag(struct buf *out, struct str tag)
{
	bool verbatim = str_starts(tag, STR("!<"));
	size_t start = verbatim || str_starts(tag, STR("!!")) ? 2 : 1;

	buf_add(out, (struct str){tag.ptr, start});
	for (size_t i = start; i < tag.len - verbatim; i++) {
		char c = tag.ptr[i];

		if (char_is_alnum(c) || char_in(c, "-_;/?:@&=+$.~*'()") || (verbatim && c == ','))
			buf_add_char(out, c);
		else
			buf_printf(out, "%%%02X", (unsigned char)c);
	}
	if (verbatim)
		buf_add_char(out, '>');
}
