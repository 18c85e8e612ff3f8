#include "format/toml/lexer.h"

#include "base/simd.h"
#include "base/utf8.h"

enum { MOST_QUOTES_AT_END = 5 };

/* What people type or paste, where TOML has no use for it. */
static const char *likely_cause(uint32_t code)
{
	switch (code) {
	case 0:
		return " (UTF-16 without a byte order mark?); save the file as UTF-8";
	case '\r':
		return ", a carriage return without a line feed; save the file with LF or CRLF";
	case 0xa0:
	case 0x202f:
		return ", a no-break space; use a plain space";
	case 0x200b:
	case 0x3000:
		return ", a kind of space that TOML does not allow";
	case 0x2018:
	case 0x2019:
	case 0x201c:
	case 0x201d:
		return ", a curly quote; use a straight one";
	case 0xfeff:
		return ", a byte order mark; were two files joined?";
	default:
		return "";
	}
}

/* 0 at the end. */
static uint32_t next_code(const struct toml_lexer *lexer)
{
	uint32_t code = 0;

	if (lexer->at < lexer->text.len)
		utf8_decode(str_skip(lexer->text, lexer->at), &code);
	return code;
}

static void describe_next(const struct toml_lexer *lexer, struct buf *out)
{
	struct str rest = str_skip(lexer->text, lexer->at);
	uint32_t code = next_code(lexer);

	if (rest.len == 0)
		buf_add_cstr(out, "the end of the file");
	else if (code == '\n' || str_starts(rest, STR("\r\n")))
		buf_add_cstr(out, "the end of the line");
	else if (code >= ' ' && code < TOML_DELETE)
		buf_printf(out, code == '\'' ? "\"%c\"" : "'%c'", (char)code);
	else
		buf_printf(out, "U+%04X%s", (unsigned)code, likely_cause(code));
}

bool toml_unexpected(const struct toml_lexer *lexer, const char *expected)
{
	error_format(lexer->error, lexer->name, lexer->line, "expected %s, but found ", expected);
	describe_next(lexer, &lexer->error->message);
	return false;
}

bool toml_unexpected_in_key(const struct toml_lexer *lexer, const char *expected)
{
	uint32_t code = next_code(lexer);
	struct buf *message = &lexer->error->message;

	toml_unexpected(lexer, expected);
	if (code == '{' || code == ':')
		buf_add_cstr(message, "; is this YAML or JSON?");
	else if (code > ' ' && !char_in(toml_peek(lexer), "#.=[],}`") && !likely_cause(code)[0])
		buf_add_cstr(message,
			     "; a key needs quotes unless it has only A-Z, a-z, 0-9, _ and -");
	return false;
}

static bool refuse_control(const struct toml_lexer *lexer, const char *place)
{
	error_format(lexer->error, lexer->name, lexer->line, "%s holds the control character ",
		     place);
	describe_next(lexer, &lexer->error->message);
	return false;
}

/* Moves to the next control character, tab included, or the next of the two characters. */
static inline void skip_ordinary(struct toml_lexer *lexer, char one, char other)
{
	struct str text = lexer->text;
	size_t at = lexer->at;

	while (at + sizeof(bytes) <= text.len) {
		bytes step = bytes_load(text.ptr + at);
		size_t count = bytes_count_leading(
			((unsigned_bytes)step >= ' ') & (step != TOML_DELETE) &
			(step != (signed char)one) & (step != (signed char)other));

		at += count;
		if (count < sizeof(bytes)) {
			lexer->at = at;
			return;
		}
	}
	while (at < text.len && !toml_is_control(text.ptr[at]) && text.ptr[at] != one &&
	       text.ptr[at] != other)
		at++;
	lexer->at = at;
}

static bool is_at_line_end(const struct toml_lexer *lexer)
{
	struct toml_lexer ahead = *lexer;

	return lexer->at == lexer->text.len || toml_take_line_break(&ahead);
}

bool toml_lex_comment(struct toml_lexer *lexer)
{
	do
		skip_ordinary(lexer, '\t', '\t');
	while (toml_take(lexer, '\t'));
	return is_at_line_end(lexer) || refuse_control(lexer, "a comment");
}

static bool refuse_escape(struct toml_lexer *lexer, size_t backslash)
{
	const char *text = lexer->text.ptr;
	size_t end = utf8_next_character(lexer->text, backslash + 1);

	lexer->at = backslash + 1;
	if (is_at_line_end(lexer))
		return TOML_FAIL(lexer,
				 "only a string in \"\"\" can go on after a \\ on the next line");
	return TOML_FAIL(
		lexer,
		"%.*s starts no valid escape; write a backslash as \\\\, or put the string "
		"in single quotes",
		STR_ARG(str_between(text + backslash, text + end)));
}

static bool lex_code_point(struct toml_lexer *lexer, size_t digits, struct buf *decoded)
{
	size_t backslash = lexer->at - 2;
	uint32_t code = 0;

	for (; digits; digits--, lexer->at++) {
		unsigned digit = char_digit_value(toml_peek(lexer));

		if (digit >= 16)
			return refuse_escape(lexer, backslash);
		code = code * 16 + digit;
	}
	if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return TOML_FAIL(lexer, "the escape for U+%04X is not that of a Unicode character",
				 (unsigned)code);
	utf8_add(decoded, code);
	return true;
}

/* From after the backslash. */
static bool lex_escape(struct toml_lexer *lexer, struct buf *decoded)
{
	static const char letters[] = "btnfre\"\\";
	static const char meanings[] = "\b\t\n\f\r\033\"\\";
	char letter = toml_peek(lexer);

	if (!char_in(letter, letters) && !char_in(letter, "xuU"))
		return refuse_escape(lexer, lexer->at - 1);
	if (char_in(letter, "ex") && lexer->source)
		source_note_extension(lexer->source,
				      letter == 'e' ? EXTENSION_ESCAPE_E : EXTENSION_ESCAPE_X,
				      lexer->line);
	lexer->at++;
	if (char_in(letter, "xuU"))
		return lex_code_point(lexer, letter == 'x' ? 2 : letter == 'u' ? 4 : 8, decoded);
	buf_add_char(decoded, meanings[strchr(letters, letter) - letters]);
	return true;
}

/* A backslash that ends a line takes all the white space after it. */
static bool take_continuation(struct toml_lexer *lexer)
{
	struct toml_lexer ahead = *lexer;

	toml_skip_blanks(&ahead);
	if (!toml_take_line_break(&ahead))
		return false;
	do
		toml_skip_blanks(&ahead);
	while (toml_take_line_break(&ahead));
	*lexer = ahead;
	return true;
}

struct quoting {
	char quote;
	char escape; /* the quote again, in a string that has no escapes */
	bool multiline;
	uint32_t first_line;
};

/* Up to two quotes right before the closing three are part of the string. True if it ends. */
static bool lex_quotes(struct toml_lexer *lexer, const struct quoting *quoting, struct buf *decoded)
{
	size_t count = 0;

	if (!quoting->multiline)
		return toml_take(lexer, quoting->quote);
	while (count < MOST_QUOTES_AT_END && toml_take(lexer, quoting->quote))
		count++;
	buf_add_repeated(decoded, quoting->quote, count < 3 ? count : count - 3);
	return count >= 3;
}

/* What skip_ordinary stops at, other than a quote. */
static bool lex_special(struct toml_lexer *lexer, const struct quoting *quoting,
			struct buf *decoded)
{
	if (toml_take(lexer, '\\'))
		return (quoting->multiline && take_continuation(lexer)) ||
		       lex_escape(lexer, decoded);
	if (toml_take(lexer, '\t'))
		buf_add_char(decoded, '\t');
	else if (quoting->multiline && toml_take_line_break(lexer))
		buf_add_char(decoded, '\n');
	else if (is_at_line_end(lexer))
		return FAIL(lexer->error, lexer->name, quoting->first_line,
			    "the string that starts here lacks its closing quote%s",
			    quoting->multiline ? "s" : "");
	else
		return refuse_control(lexer, "a string");
	return true;
}

/* From after the opening quotes. */
static bool decode_string(struct toml_lexer *lexer, const struct quoting *quoting,
			  struct buf *decoded)
{
	if (quoting->multiline)
		toml_take_line_break(lexer);
	for (;;) {
		size_t start = lexer->at;

		skip_ordinary(lexer, quoting->quote, quoting->escape);
		buf_add(decoded, (struct str){lexer->text.ptr + start, lexer->at - start});
		if (toml_peek(lexer) != quoting->quote) {
			if (!lex_special(lexer, quoting, decoded))
				return false;
		} else if (lex_quotes(lexer, quoting, decoded)) {
			return true;
		}
	}
}

bool toml_lex_string(struct toml_lexer *lexer, struct buf *decoded, struct str *contents)
{
	char quote = toml_peek(lexer);
	struct quoting quoting = {quote, quote == '"' ? '\\' : '\'',
				  toml_is_multiline(str_skip(lexer->text, lexer->at)), lexer->line};
	size_t start = lexer->at + (quoting.multiline ? 3 : 1);
	size_t used = decoded->len;

	lexer->at = start;
	skip_ordinary(lexer, quote, quoting.escape);
	*contents = (struct str){lexer->text.ptr + start, lexer->at - start};
	if (!quoting.multiline && toml_take(lexer, quote))
		return true;
	lexer->at = start;
	if (!decode_string(lexer, &quoting, decoded))
		return false;
	*contents = str_skip(buf_str(decoded), used);
	return true;
}

bool toml_lex_key(struct toml_lexer *lexer, struct buf *decoded, struct str *contents)
{
	struct str rest = str_skip(lexer->text, lexer->at);
	size_t length = 0;

	while (length < rest.len && toml_is_bare_key_char(rest.ptr[length]))
		length++;
	*contents = (struct str){rest.ptr, length};
	lexer->at += length;
	if (length)
		return true;
	if (toml_is_multiline(rest))
		return TOML_FAIL(lexer, "a key cannot be in triple quotes");
	if (toml_is_quote(toml_peek(lexer)))
		return toml_lex_string(lexer, decoded, contents);
	return toml_unexpected_in_key(lexer, "a key");
}

size_t toml_key_end(struct str text, size_t at)
{
	char quote = text.ptr[at];

	if (!toml_is_quote(quote)) {
		while (toml_is_bare_key_char(str_at(text, at)))
			at++;
		return at;
	}
	for (at++; text.ptr[at] != quote; at++)
		at += quote == '"' && text.ptr[at] == '\\';
	return at + 1;
}

/* Only a date and its time can have a space between them. */
static bool is_space_in_date(struct str rest, size_t at)
{
	return at == STR("2030-01-02").len && str_at(rest, at) == ' ' && rest.ptr[4] == '-' &&
	       char_is_digit(str_at(rest, at + 1));
}

struct str toml_lex_word(struct toml_lexer *lexer)
{
	struct str rest = str_skip(lexer->text, lexer->at);
	size_t length = 0;

	while (toml_is_bare_key_char(str_at(rest, length)) ||
	       char_in(str_at(rest, length), ".:+") || is_space_in_date(rest, length))
		length++;
	lexer->at += length;
	return (struct str){rest.ptr, length};
}
