#include "regex/python_dialect.h"

#include "base/mem.h"
#include "base/utf8.h"
#include "regex/charset.h"

#define FLAG_LETTERS "imsxau"
#define ASCII_WORD "[0-9A-Z_a-z]"
#define NO_CODE UINT32_MAX

/* In the order of FLAG_LETTERS. */
enum { IGNORE_CASE = 1, MULTILINE = 2, DOT_ALL = 4, VERBOSE = 8, ASCII = 16, UNICODE = 32 };

struct translator {
	struct str rest;
	struct buf *out, *fault;
	unsigned flags;
	VEC(unsigned) outer_flags; /* one for each open group */
	bool started;
	/*
	 * The latest two top-level literals. They count as a needed bigram only once it is known
	 * that no quantifier follows the second.
	 */
	uint32_t before_last, last;
	struct bigram_filter needed;
	bool has_alternatives;
};

#define FAULT(translator, ...) (buf_printf((translator)->fault, __VA_ARGS__), false)

static char peek(const struct translator *translator, size_t ahead)
{
	return str_at(translator->rest, ahead);
}

static bool take(struct translator *translator, const char *word)
{
	if (!str_starts(translator->rest, str_from(word)))
		return false;
	translator->rest = str_skip(translator->rest, strlen(word));
	return true;
}

static uint32_t take_character(struct translator *translator)
{
	uint32_t code;

	translator->rest = str_skip(translator->rest, utf8_decode(translator->rest, &code));
	return code;
}

static bool folds_ascii(const struct translator *translator)
{
	return translator->flags & IGNORE_CASE && translator->flags & ASCII;
}

/* Notes the next thing in the pattern: a literal, or NO_CODE for anything else. */
static void note_piece(struct translator *translator, uint32_t code)
{
	if (translator->before_last < 0x80 && translator->last < 0x80)
		bigram_filter_add(&translator->needed, (char)translator->before_last,
				  (char)translator->last);
	translator->before_last = translator->last;
	translator->last =
		translator->outer_flags.count || translator->flags & IGNORE_CASE ? NO_CODE : code;
	translator->started = true;
}

static bool add_syntax(struct translator *translator, const char *text)
{
	note_piece(translator, NO_CODE);
	buf_add_cstr(translator->out, text);
	return true;
}

static bool add_literal(struct translator *translator, uint32_t code)
{
	note_piece(translator, code);
	buf_add_repeated(translator->out, '[', folds_ascii(translator));
	charset_add_range(translator->out, code, code, folds_ascii(translator));
	buf_add_repeated(translator->out, ']', folds_ascii(translator));
	return true;
}

static size_t take_number(struct translator *translator, unsigned radix, size_t most,
			  uint32_t *code)
{
	size_t count = 0;

	for (*code = 0; count < most && char_digit_value(peek(translator, 0)) < radix; count++)
		*code = *code * radix + char_digit_value((char)take_character(translator));
	return count;
}

/* After a backslash: an escape that stands for one character. */
static bool take_escaped(struct translator *translator, uint32_t *code)
{
	static const char letters[] = "abfnrtv";
	char c = peek(translator, 0);
	size_t digits = c == 'x' ? 2 : c == 'u' ? 4 : 8;

	if (translator->rest.len == 0)
		return FAULT(translator, "it ends with a backslash");
	if (take_number(translator, 8, 3, code))
		return *code <= 0xff || FAULT(translator, "an octal escape is above \\377");
	*code = take_character(translator);
	if (char_in(c, "xuU"))
		return (take_number(translator, 16, digits, code) == digits && *code <= 0x10ffff) ||
		       FAULT(translator, "\\%c needs a character's %zu hexadecimal digits", c,
			     digits);
	if (c == 'N')
		return FAULT(translator, "PCRE2 cannot express \\N{name}; write \\uXXXX");
	if (char_in(c, letters))
		*code = (uint32_t) "\a\b\f\n\r\t\v"[strchr(letters, c) - letters];
	else if (char_is_alnum(c))
		return FAULT(translator, "Python's re has no escape \\%c", c);
	return true;
}

/* One member of a set. A class such as \d is added at once, and leaves NO_CODE. */
static bool take_member(struct translator *translator, uint32_t *code)
{
	*code = NO_CODE;
	if (translator->rest.len == 0)
		return FAULT(translator, "a [ is not closed");
	if (!take(translator, "\\"))
		*code = take_character(translator);
	else if (char_in(peek(translator, 0), CHARSET_CLASS_LETTERS))
		charset_add_class(translator->out, (char)take_character(translator),
				  translator->flags & ASCII);
	else
		return take_escaped(translator, code);
	return true;
}

static bool add_set(struct translator *translator)
{
	bool inverted = take(translator, "^");
	size_t members = 0;
	uint32_t low;
	uint32_t high;

	buf_add_cstr(translator->out, inverted ? "[^" : "[");
	do {
		if (!take_member(translator, &low))
			return false;
		high = low;
		if (peek(translator, 1) != ']' && take(translator, "-")) {
			if (!take_member(translator, &high))
				return false;
			if (high == NO_CODE || high < low)
				return FAULT(translator, "a bad range in a [set]");
		}
		if (low != NO_CODE)
			charset_add_range(translator->out, low, high, folds_ascii(translator));
		members++;
	} while (!take(translator, "]"));
	buf_add_char(translator->out, ']');
	note_piece(translator, members == 1 && low == high && !inverted ? low : NO_CODE);
	return true;
}

static bool add_boundary(struct translator *translator, bool wanted)
{
	if (!(translator->flags & ASCII))
		return add_syntax(translator, wanted ? "\\b" : "\\B");
	return add_syntax(translator,
			  wanted ? "(?(?<=" ASCII_WORD ")(?!" ASCII_WORD ")|(?=" ASCII_WORD "))"
				 : "(?(?<=" ASCII_WORD ")(?=" ASCII_WORD ")|(?!" ASCII_WORD "))");
}

/* Three octal digits are a character; fewer, unless the first is 0, name a group. */
static bool at_group_number(const struct translator *translator)
{
	return char_in(peek(translator, 0), "123456789") &&
	       !(char_digit_value(peek(translator, 0)) < 8 &&
		 char_digit_value(peek(translator, 1)) < 8 &&
		 char_digit_value(peek(translator, 2)) < 8);
}

static bool add_escape(struct translator *translator)
{
	uint32_t code;

	if (take(translator, "A"))
		return add_syntax(translator, "\\A");
	if (take(translator, "Z") || take(translator, "z"))
		return add_syntax(translator, "\\z");
	if (char_in(peek(translator, 0), "bB"))
		return add_boundary(translator, take_character(translator) == 'b');
	if (char_in(peek(translator, 0), CHARSET_CLASS_LETTERS)) {
		buf_add_char(translator->out, '[');
		charset_add_class(translator->out, (char)take_character(translator),
				  translator->flags & ASCII);
		return add_syntax(translator, "]");
	}
	if (!at_group_number(translator))
		return take_escaped(translator, &code) && add_literal(translator, code);
	take_number(translator, 10, 2, &code);
	buf_printf(translator->out, folds_ascii(translator) ? "(?i:\\g{%u})" : "\\g{%u}", code);
	return add_syntax(translator, "");
}

static bool add_repeat(struct translator *translator, struct str prefix, size_t length)
{
	if (translator->out->len && char_in(translator->out->ptr[translator->out->len - 1], "(:"))
		return FAULT(translator, "nothing to repeat");
	translator->last = NO_CODE;
	buf_add(translator->out, prefix);
	buf_add(translator->out, (struct str){translator->rest.ptr, length});
	translator->rest = str_skip(translator->rest, length);
	return true;
}

/* After a {, which is literal unless counts follow. PCRE2 needs the 0 that Python may leave out. */
static bool add_brace(struct translator *translator)
{
	size_t length = 0;

	while (char_is_digit(peek(translator, length)))
		length++;
	if (peek(translator, length) == ',')
		for (length++; char_is_digit(peek(translator, length));)
			length++;
	if (length == 0 || peek(translator, length) != '}')
		return add_literal(translator, '{');
	return add_repeat(translator, peek(translator, 0) == ',' ? STR("{0") : STR("{"),
			  length + 1);
}

static unsigned take_flags(struct translator *translator)
{
	static const char letters[] = FLAG_LETTERS;
	unsigned flags = 0;

	while (char_in(peek(translator, 0), letters))
		flags |= 1U << (strchr(letters, (int)take_character(translator)) - letters);
	return flags;
}

/* PCRE2 cannot fold ASCII alone, so under (?a) the letters are written in both cases instead. */
static void add_flags(struct translator *translator, const char *end)
{
	unsigned flags = translator->flags;

	buf_printf(translator->out, "(?^%s%s%s%s",
		   flags & IGNORE_CASE && !(flags & ASCII) ? "i" : "", flags & MULTILINE ? "m" : "",
		   flags & DOT_ALL ? "s" : "", end);
}

static bool open_group(struct translator *translator, const char *opening)
{
	add_syntax(translator, opening);
	VEC_PUSH(translator->outer_flags, translator->flags);
	return true;
}

static bool add_flag_group(struct translator *translator)
{
	unsigned on = take_flags(translator);
	unsigned off = take(translator, "-") ? take_flags(translator) : 0;
	bool is_global = on && !off && take(translator, ")");

	if (!is_global && !take(translator, ":"))
		return FAULT(translator,
			     "Python's re has no group that goes on with '%.1s' after (?",
			     translator->rest.len ? translator->rest.ptr : "");
	if (is_global && translator->started)
		return FAULT(translator, "flags for the whole pattern must come first");
	if (!is_global)
		open_group(translator, "");
	translator->flags = (translator->flags | on) & ~off & ~(on & UNICODE ? ASCII : 0U);
	add_flags(translator, is_global ? ")" : ":");
	return true;
}

/* Copies a group's name or number, and the character that ends it. */
static bool add_name(struct translator *translator, char end)
{
	struct str name;

	if (!str_has(translator->rest, end))
		return FAULT(translator, "a group's name is not closed");
	name = str_cut(&translator->rest, end);
	for (size_t i = 0; i < name.len; i++)
		if (!char_is_alnum(name.ptr[i]) && name.ptr[i] != '_' && !(name.ptr[i] & 0x80))
			return FAULT(translator, "a bad character in a group's name");
	buf_add(translator->out, name);
	buf_add_char(translator->out, end);
	return true;
}

static bool add_group(struct translator *translator)
{
	static const char *const same[] = {"(?=", "(?!", "(?<=", "(?<!", "(?>"};

	for (size_t i = 0; i < COUNT_OF(same); i++)
		if (take(translator, same[i] + 1))
			return open_group(translator, same[i]);
	if (take(translator, "?P<"))
		return open_group(translator, "(?P<") && add_name(translator, '>');
	if (take(translator, "?P="))
		return add_syntax(translator, folds_ascii(translator) ? "(?i:(?P=" : "(?:(?P=") &&
		       add_name(translator, ')') && add_syntax(translator, ")");
	if (take(translator, "?("))
		return open_group(translator, "(?(") && add_name(translator, ')');
	if (take(translator, "?#")) {
		if (!str_has(translator->rest, ')'))
			return FAULT(translator, "a comment is not closed");
		str_cut(&translator->rest, ')');
		return true;
	}
	return take(translator, "?") ? add_flag_group(translator) : open_group(translator, "(");
}

static bool close_group(struct translator *translator)
{
	if (translator->outer_flags.count == 0)
		return FAULT(translator, "a ) has no (");
	translator->flags = translator->outer_flags.at[--translator->outer_flags.count];
	return add_syntax(translator, ")");
}

static bool add_piece(struct translator *translator)
{
	char c = peek(translator, 0);
	uint32_t code;

	if (char_in(c, "*+?"))
		return add_repeat(translator, STR_NONE, 1);
	code = take_character(translator);
	if (translator->flags & VERBOSE && (char_is_space(c) || c == '#')) {
		if (c == '#')
			str_cut(&translator->rest, '\n');
		return true;
	}
	translator->has_alternatives |= c == '|' && translator->outer_flags.count == 0;
	switch (c) {
	case '\\':
		return add_escape(translator);
	case '[':
		return add_set(translator);
	case '{':
		return add_brace(translator);
	case '(':
		return add_group(translator);
	case ')':
		return close_group(translator);
	default:
		return char_in(c, ".^$|") ? add_syntax(translator, (char[]){c, '\0'})
					  : add_literal(translator, code);
	}
}

bool python_translate(struct str pattern, struct buf *out, struct bigram_filter *needed,
		      struct buf *fault)
{
	struct translator translator = {pattern, out, fault, .before_last = NO_CODE,
					.last = NO_CODE};
	bool ok = true;

	buf_add_cstr(out, "(*LF)(*UCP)");
	while (ok && translator.rest.len)
		ok = add_piece(&translator);
	note_piece(&translator, NO_CODE);
	*needed = translator.has_alternatives ? (struct bigram_filter){{0}} : translator.needed;
	free(translator.outer_flags.at);
	return ok;
}
