#include "format/json/mistake.h"

#include "base/mem.h"
#include "base/utf8.h"

enum { LONGEST_QUOTE = 40 };

/* By how the text starts. */
static const struct {
	const char *start, *cause;
} causes[] = {
	{"'", "JSON's strings and keys take double quotes"},
	{"\u201c", "JSON's strings and keys take straight quotes"},
	{"\u201d", "JSON's strings and keys take straight quotes"},
	{"#", "a comment starts with //"},
	{"\u00a0", "that is a no-break space"},
	{"\ufeff", "that is a byte order mark, which may only start a file"},
	{"NaN", "JSON has no NaN and no infinity"},
	{"Infinity", "JSON has no NaN and no infinity"},
	{"-Infinity", "JSON has no NaN and no infinity"},
	{"True", "JSON spells it true"},
	{"False", "JSON spells it false"},
	{"None", "JSON spells it null"},
	{"<<<<<<<", "the file has an unresolved merge conflict"},
	{"{{", "if this is a template, render it first"},
	{"{%", "if this is a template, render it first"},
};

/* A word, or else one character. */
static struct str token_of(struct str rest)
{
	size_t length = 0;

	while (length < LONGEST_QUOTE && json_is_in_word(str_at(rest, length)))
		length++;
	return (struct str){rest.ptr, length ? length : utf8_next_character(rest, 0)};
}

static void add_token(struct buf *message, struct str rest)
{
	uint32_t code = 0;

	if (rest.len == 0)
		buf_add(message, STR("the end of the file"));
	else if (rest.ptr[0] == '"')
		buf_add(message, STR("a string"));
	else if (utf8_decode(rest, &code) && (code < ' ' || code > '~'))
		buf_printf(message, "U+%04X", code);
	else
		buf_printf(message, code == '\'' ? "\"%.*s\"" : "'%.*s'", STR_ARG(token_of(rest)));
}

void json_add_finding(struct buf *message, struct str rest)
{
	buf_add(message, STR("found "));
	add_token(message, rest);
	for (size_t i = 0; i < COUNT_OF(causes); i++)
		if (str_starts(rest, str_from(causes[i].start)))
			buf_printf(message, "; %s", causes[i].cause);
}
