#include "regex/pattern_tokens.h"

#include "base/utf8.h"

static size_t end_after(struct str text, size_t at, struct str closing)
{
	while (at < text.len && !str_starts(str_skip(text, at), closing))
		at++;
	return at < text.len ? at + closing.len : text.len;
}

static size_t end_of_run(struct str text, size_t at, unsigned radix, size_t most)
{
	while (most-- && char_digit_value(str_at(text, at)) < radix)
		at++;
	return at;
}

static size_t escape_length(struct str text)
{
	char letter = str_at(text, 1);

	if (letter == 'Q')
		return end_after(text, 2, STR("\\E"));
	if (char_in(letter, "xpPg") && str_at(text, 2) == '{')
		return end_after(text, 2, STR("}"));
	if (letter == 'k')
		return end_after(text, 2, STR(">"));
	if (char_in(letter, "xpP"))
		return letter == 'x' ? end_of_run(text, 2, 16, 2) : end_of_run(text, 2, 36, 1);
	return text.len == 1 ? 1 : utf8_next_character(text, 1);
}

/* Of a name such as [:alpha:], or else 1. */
static size_t member_length(struct str text)
{
	size_t end;

	if (!str_starts(text, STR("[:")))
		return 1;
	end = end_of_run(text, 2 + (str_at(text, 2) == '^'), 36, text.len);
	return str_starts(str_skip(text, end), STR(":]")) ? end + strlen(":]") : 1;
}

static size_t set_length(struct str text)
{
	size_t first = 1 + (str_at(text, 1) == '^');
	size_t at = first;

	while (at < text.len && (text.ptr[at] != ']' || at == first)) {
		struct str rest = str_skip(text, at);

		at += rest.ptr[0] == '\\' ? escape_length(rest) : member_length(rest);
	}
	return at + (at < text.len);
}

size_t pattern_token_length(struct str text)
{
	if (text.ptr[0] == '\\')
		return escape_length(text);
	return text.ptr[0] == '[' ? set_length(text) : utf8_next_character(text, 0);
}

size_t pattern_count_length(struct str text)
{
	size_t at;

	if (str_at(text, 0) != '{' || !char_is_digit(str_at(text, 1)))
		return 0;
	at = end_of_run(text, 1, 10, text.len);
	if (str_at(text, at) == ',')
		at = end_of_run(text, at + 1, 10, text.len);
	return str_at(text, at) == '}' ? at + 1 : 0;
}
