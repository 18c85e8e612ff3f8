#include "format/toml/quote.h"

#include "format/toml/lexer.h"
#include "format/yaml/quote.h"
#include "row/path.h"

static bool has_control(struct str text, const char *allowed)
{
	for (size_t i = 0; i < text.len; i++)
		if (toml_is_control(text.ptr[i]) && !char_in(text.ptr[i], allowed))
			return true;
	return false;
}

/* As between double quotes, but without them. */
static void add_escaped(struct buf *out, struct str text)
{
	size_t start = out->len;

	quote_add_double(out, text);
	out->len -= 2;
	memmove(out->ptr + start, out->ptr + start + 1, out->len - start);
}

/* Between triple quotes, a quote needs an escape only where another could follow it. */
static void add_basic_line(struct buf *out, struct str line)
{
	while (line.len) {
		bool has_quote = str_has(line, '"');

		add_escaped(out, str_cut(&line, '"'));
		if (has_quote)
			buf_add_cstr(out, line.len == 0 || line.ptr[0] == '"' ? "\\\"" : "\"");
	}
}

/* A line break right after the opening quotes is no part of the string. */
static void add_multiline(struct buf *out, struct str text, struct str like, struct str newline)
{
	bool literal = like.ptr[0] == '\'' && !has_control(text, "\t\n") &&
		       !str_contains(text, STR("'''"));
	struct str quotes = literal ? STR("'''") : STR("\"\"\"");

	buf_add(out, quotes);
	if (char_in(str_at(like, quotes.len), "\r\n") || str_starts(text, STR("\n")))
		buf_add(out, newline);
	while (text.len) {
		bool has_break = str_has(text, '\n');

		(literal ? buf_add : add_basic_line)(out, str_cut(&text, '\n'));
		buf_add(out, has_break ? newline : STR_NONE);
	}
	buf_add(out, quotes);
}

void toml_add_string(struct buf *out, struct str text, struct str like, struct str newline)
{
	if (toml_is_multiline(like)) {
		add_multiline(out, text, like, newline);
	} else if (str_at(like, 0) == '\'' && !has_control(text, "\t") && !str_has(text, '\'')) {
		buf_add_char(out, '\'');
		buf_add(out, text);
		buf_add_char(out, '\'');
	} else {
		quote_add_double(out, text);
	}
}

static bool can_be_bare(struct str key)
{
	for (size_t i = 0; i < key.len; i++)
		if (!toml_is_bare_key_char(key.ptr[i]))
			return false;
	return key.len > 0;
}

void toml_add_key(struct buf *out, struct str segment, struct str like)
{
	struct buf key = {0};

	if (!toml_is_quote(str_at(like, 0)) && can_be_bare(segment_unmarked(segment))) {
		buf_add(out, segment_unmarked(segment));
		return;
	}
	segment_decode(&key, segment);
	toml_add_string(out, buf_str(&key), like, STR_NONE);
	buf_free(&key);
}
