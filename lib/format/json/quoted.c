#include "format/json/quoted.h"

#include "base/utf8.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_MASK = 0xfc00 };

/* Takes \uXXXX. */
static bool take_code_unit(struct str text, size_t *at, uint32_t *unit)
{
	if (!str_starts(str_skip(text, *at), STR("\\u")))
		return false;
	*unit = 0;
	for (size_t i = strlen("\\u"); i < strlen("\\uXXXX"); i++) {
		unsigned digit = char_digit_value(str_at(text, *at + i));

		if (digit >= 16)
			return false;
		*unit = *unit * 16 + digit;
	}
	*at += strlen("\\uXXXX");
	return true;
}

/* A character past U+FFFF is written as two escapes, a high surrogate and a low one. */
static const char *decode_code_point(struct buf *decoded, struct str text, size_t *at)
{
	uint32_t code;
	uint32_t low;

	if (!take_code_unit(text, at, &code))
		return "\\u needs four hexadecimal digits; write a backslash as \\\\";
	if ((code & SURROGATE_MASK) == HIGH_SURROGATE && take_code_unit(text, at, &low) &&
	    (low & SURROGATE_MASK) == LOW_SURROGATE)
		code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
	if (code >= HIGH_SURROGATE && code < LOW_SURROGATE + 0x400)
		return "a \\u escape is half of a surrogate pair, and UTF-8 cannot hold that";
	utf8_add(decoded, code);
	return NULL;
}

static const char *decode_escape(struct buf *decoded, struct str text, size_t *at)
{
	static const char names[] = "\"\\/bfnrt";
	static const char meanings[] = "\"\\/\b\f\n\r\t";
	char name = str_at(text, *at + 1);

	if (name == 'u')
		return decode_code_point(decoded, text, at);
	if (!char_in(name, names))
		return "a string has an escape that JSON does not know; write a backslash as \\\\";
	buf_add_char(decoded, meanings[strchr(names, name) - names]);
	*at += 2;
	return NULL;
}

const char *json_decode_string(struct buf *decoded, struct str text, size_t *at)
{
	const char *fault = NULL;

	decoded->len = 0;
	while (!fault) {
		size_t start = *at;

		*at = json_skip_literal(text, start);
		buf_add(decoded, str_between(text.ptr + start, text.ptr + *at));
		if (*at == text.len || char_in(text.ptr[*at], "\n\r"))
			return "a string is not closed on its line; write a line break as \\n";
		if (text.ptr[*at] == '"')
			return NULL;
		if (text.ptr[*at] == '\t')
			return "a string holds a tab; write it as \\t";
		if (text.ptr[*at] != '\\')
			return "a string holds a control character; write it as a \\u escape";
		fault = decode_escape(decoded, text, at);
	}
	return fault;
}
