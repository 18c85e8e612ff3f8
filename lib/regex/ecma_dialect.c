#include "regex/ecma_dialect.h"

#include "base/mem.h"
#include "base/utf8.h"
#include "regex/charset.h"
#include "regex/pattern_tokens.h"

/* In place of a character's code: the atom was a class, such as \d or \p{L}. */
#define ECMA_CLASS UINT32_MAX

#define SPACES \
	"\\t-\\r " \
	"\\xa0\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}\\x{202f}\\x{205f}\\x{3000}\\x{feff}"
#define NON_SPACES \
	"\\x00-\\x08\\x0e-\\x1f!-\\x9f\\xa1-\\x{167f}\\x{1681}-\\x{1fff}\\x{200b}-\\x{2027}" \
	"\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{fefe}" \
	"\\x{ff00}-\\x{10ffff}"

/* PCRE2 knows the general categories by their short names only. */
static const char *const categories[][2] = {
	{"Letter", "L"},
	{"Cased_Letter", "L&"},
	{"LC", "L&"},
	{"Uppercase_Letter", "Lu"},
	{"Lowercase_Letter", "Ll"},
	{"Titlecase_Letter", "Lt"},
	{"Modifier_Letter", "Lm"},
	{"Other_Letter", "Lo"},
	{"Mark", "M"},
	{"Combining_Mark", "M"},
	{"Nonspacing_Mark", "Mn"},
	{"Spacing_Mark", "Mc"},
	{"Enclosing_Mark", "Me"},
	{"Number", "N"},
	{"Decimal_Number", "Nd"},
	{"digit", "Nd"},
	{"Letter_Number", "Nl"},
	{"Other_Number", "No"},
	{"Punctuation", "P"},
	{"punct", "P"},
	{"Connector_Punctuation", "Pc"},
	{"Dash_Punctuation", "Pd"},
	{"Open_Punctuation", "Ps"},
	{"Close_Punctuation", "Pe"},
	{"Initial_Punctuation", "Pi"},
	{"Final_Punctuation", "Pf"},
	{"Other_Punctuation", "Po"},
	{"Symbol", "S"},
	{"Math_Symbol", "Sm"},
	{"Currency_Symbol", "Sc"},
	{"Modifier_Symbol", "Sk"},
	{"Other_Symbol", "So"},
	{"Separator", "Z"},
	{"Space_Separator", "Zs"},
	{"Line_Separator", "Zl"},
	{"Paragraph_Separator", "Zp"},
	{"Other", "C"},
	{"Control", "Cc"},
	{"cntrl", "Cc"},
	{"Format", "Cf"},
	{"Surrogate", "Cs"},
	{"Private_Use", "Co"},
	{"Unassigned", "Cn"},
};

static const char *read_property(struct str *rest, char letter, struct buf *out)
{
	struct str name;

	if (!str_starts(*rest, STR("{")) || !str_has(*rest, '}'))
		return "\\p needs a name in braces";
	name = str_skip(str_cut(rest, '}'), 1);
	if (str_starts(name, STR("General_Category=")) || str_starts(name, STR("gc=")))
		str_cut(&name, '=');
	for (size_t i = 0; i < COUNT_OF(categories); i++)
		if (str_is(name, categories[i][0]))
			name = str_from(categories[i][1]);
	buf_printf(out, "\\%c{%.*s}", letter, STR_ARG(name));
	return NULL;
}

static const char *read_class(struct str *rest, char letter, struct buf *out)
{
	if (char_lower(letter) == 'p')
		return read_property(rest, letter, out);
	if (char_lower(letter) == 's')
		buf_add_cstr(out, letter == 's' ? SPACES : NON_SPACES);
	else
		charset_add_class(out, letter, true);
	return NULL;
}

static bool read_hex(struct str *rest, size_t digits, uint32_t *code)
{
	*code = 0;
	for (size_t i = 0; i < digits; i++) {
		unsigned digit = char_digit_value(str_at(*rest, i));

		*code = *code * 16 + digit;
		if (digit >= 16 || *code > 0x10ffff)
			return false;
	}
	*rest = str_skip(*rest, digits);
	return digits > 0;
}

/* After \u: {1F600}, or four digits, which may be the first half of a surrogate pair. */
static bool read_unicode(struct str *rest, uint32_t *code)
{
	struct str after;
	uint32_t low;

	if (str_starts(*rest, STR("{")) && str_has(*rest, '}')) {
		struct str digits = str_skip(str_cut(rest, '}'), 1);

		return read_hex(&digits, digits.len, code);
	}
	if (!read_hex(rest, 4, code))
		return false;
	if (*code >> 10 != 0xd800 >> 10 || !str_starts(*rest, STR("\\u")))
		return true;
	after = str_skip(*rest, 2);
	if (read_hex(&after, 4, &low) && low >> 10 == 0xdc00 >> 10) {
		*code = 0x10000 + ((*code & 0x3ff) << 10 | (low & 0x3ff));
		*rest = after;
	}
	return true;
}

static const char *read_letter_escape(struct str *rest, char letter, uint32_t *code)
{
	static const char controls[] = "btnvfr"; /* from code 8 on */

	if (char_in(letter, controls)) {
		*code = (uint32_t)('\b' + (strchr(controls, letter) - controls));
	} else if (letter == 'c' && char_is_letter(str_at(*rest, 0))) {
		*code = (uint32_t)rest->ptr[0] % 32;
		*rest = str_skip(*rest, 1);
	} else if (letter == '0' && !char_is_digit(str_at(*rest, 0))) {
		*code = 0;
	} else if (letter != 'x' && letter != 'u') {
		return "it has an escape that ECMA-262 does not know";
	} else if (!(letter == 'x' ? read_hex(rest, 2, code) : read_unicode(rest, code))) {
		return "it has a malformed \\x or \\u";
	}
	return NULL;
}

/*
 * Takes an atom off *rest, which is not empty. A class is added to `out`, as it would stand inside
 * brackets. Returns what is wrong, or NULL. Assertions and backreferences are the caller's job.
 */
static const char *ecma_read_atom(struct str *rest, uint32_t *code, struct buf *out)
{
	bool is_escape = rest->ptr[0] == '\\';
	char letter = str_at(*rest, 1);

	*rest = str_skip(*rest, is_escape);
	if (rest->len == 0)
		return "it ends with a backslash";
	*rest = str_skip(*rest, utf8_decode(*rest, code));
	if (!is_escape || !char_is_alnum(letter))
		return NULL;
	if (!char_in(letter, CHARSET_CLASS_LETTERS "pP"))
		return read_letter_escape(rest, letter, code);
	*code = ECMA_CLASS;
	return read_class(rest, letter, out);
}

#define ANY_CHARACTER "[\\x00-\\x{10ffff}]"
#define NO_CHARACTER "[^\\x00-\\x{10ffff}]"

enum { FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };

struct ecma_reader {
	struct str rest;
	struct buf *out;
	bool can_repeat; /* what came last may take a quantifier */
};

static bool take(struct ecma_reader *reader, const char *text)
{
	bool found = str_starts(reader->rest, str_from(text));

	reader->rest = str_skip(reader->rest, found ? strlen(text) : 0);
	return found;
}

/* For syntax that is the same in PCRE2. */
static void copy(struct ecma_reader *reader, size_t length)
{
	buf_add(reader->out, (struct str){reader->rest.ptr, length});
	reader->rest = str_skip(reader->rest, length);
}

static bool is_surrogate(uint32_t code)
{
	return code >= FIRST_SURROGATE && code <= LAST_SURROGATE;
}

/* UTF-8 text holds no surrogates, and PCRE2 refuses them in a pattern. */
static void add_range(struct buf *out, uint32_t low, uint32_t high)
{
	low = is_surrogate(low) ? LAST_SURROGATE + 1 : low;
	high = is_surrogate(high) ? FIRST_SURROGATE - 1 : high;
	if (low <= high)
		charset_add_range(out, low, high, false);
}

/* Encloses what has been added since `start`, which PCRE2 does not allow to be nothing. */
static void close_brackets(struct buf *out, size_t start, bool inverted)
{
	if (out->len > start) {
		buf_add_char(out, ']');
		return;
	}
	out->len -= strlen(inverted ? "[^" : "[");
	buf_add_cstr(out, inverted ? ANY_CHARACTER : NO_CHARACTER);
}

static void add_unless_class(struct buf *out, uint32_t code)
{
	if (code != ECMA_CLASS)
		add_range(out, code, code);
}

static const char *read_range(struct ecma_reader *reader)
{
	uint32_t low;
	uint32_t high;
	const char *fault = ecma_read_atom(&reader->rest, &low, reader->out);

	if (fault)
		return fault;
	if (reader->rest.len < 2 || reader->rest.ptr[1] == ']' || !take(reader, "-")) {
		add_unless_class(reader->out, low);
		return NULL;
	}
	fault = ecma_read_atom(&reader->rest, &high, reader->out);
	if (fault)
		return fault;
	if (low != ECMA_CLASS && high != ECMA_CLASS) {
		add_range(reader->out, low, high);
		return low <= high ? NULL : "a range is out of order";
	}
	add_unless_class(reader->out, low);
	add_unless_class(reader->out, '-');
	add_unless_class(reader->out, high);
	return NULL;
}

static const char *read_brackets(struct ecma_reader *reader)
{
	bool inverted = take(reader, "^");
	const char *fault = NULL;
	size_t start;

	buf_add_cstr(reader->out, inverted ? "[^" : "[");
	start = reader->out->len;
	while (!fault && !take(reader, "]"))
		fault = reader->rest.len ? read_range(reader) : "a [ is not closed";
	close_brackets(reader->out, start, inverted);
	return fault;
}

/* Every atom goes into brackets, where classes and characters are spelled alike. */
static const char *read_atom(struct ecma_reader *reader)
{
	size_t start = reader->out->len + 1;
	const char *fault;
	uint32_t code;

	buf_add_char(reader->out, '[');
	fault = ecma_read_atom(&reader->rest, &code, reader->out);
	if (!fault)
		add_unless_class(reader->out, code);
	close_brackets(reader->out, start, false);
	return fault;
}

static size_t end_of_digits(struct str text, size_t at)
{
	while (char_is_digit(str_at(text, at)))
		at++;
	return at;
}

/* 0 if the text does not start with a quantifier. */
static size_t quantifier_length(struct str text)
{
	size_t length = char_in(text.ptr[0], "*+?") ? 1 : pattern_count_length(text);

	return length + (length && str_at(text, length) == '?');
}

/* Copies "(?<name>" or "\k<name>". */
static const char *read_named(struct ecma_reader *reader)
{
	size_t at = strlen("(?<");

	while (char_is_alnum(str_at(reader->rest, at)) || str_at(reader->rest, at) == '_')
		at++;
	if (str_at(reader->rest, at) != '>')
		return "a group's name may have only ASCII letters, digits and _";
	copy(reader, at + 1);
	return NULL;
}

static const char *read_group_start(struct ecma_reader *reader)
{
	static const char *const starts[] = {
		"(?:", "(?=", "(?!", "(?<=", "(?<!", "(?i:", "(?-i:", NULL};

	reader->can_repeat = false;
	for (const char *const *start = starts; *start; start++) {
		if (take(reader, *start)) {
			buf_add_cstr(reader->out, *start);
			return NULL;
		}
	}
	if (str_starts(reader->rest, STR("(?<")))
		return read_named(reader);
	copy(reader, 1);
	return take(reader, "?") ? "it has a kind of group that is not supported" : NULL;
}

static const char *read_escape(struct ecma_reader *reader)
{
	char letter = str_at(reader->rest, 1);

	if (str_starts(reader->rest, STR("\\k<")))
		return read_named(reader);
	if (char_lower(letter) == 'b') {
		reader->can_repeat = false;
		copy(reader, 2);
	} else if (char_is_digit(letter) && letter != '0') {
		take(reader, "\\");
		buf_add_cstr(reader->out, "\\g{");
		copy(reader, end_of_digits(reader->rest, 0));
		buf_add_char(reader->out, '}');
	} else {
		return read_atom(reader);
	}
	return NULL;
}

static const char *replace(struct ecma_reader *reader, const char *text, bool can_repeat)
{
	reader->rest = str_skip(reader->rest, 1);
	reader->can_repeat = can_repeat;
	buf_add_cstr(reader->out, text);
	return NULL;
}

static const char *read_term(struct ecma_reader *reader)
{
	reader->can_repeat = true;
	switch (reader->rest.ptr[0]) {
	case '^':
		return replace(reader, "\\A", false);
	case '$':
		return replace(reader, "\\z", false);
	case '|':
		return replace(reader, "|", false);
	case ')':
		return replace(reader, ")", true);
	case '.':
		return replace(reader, "[^\\n\\r\\x{2028}\\x{2029}]", true);
	case '(':
		return read_group_start(reader);
	case '\\':
		return read_escape(reader);
	default:
		return take(reader, "[") ? read_brackets(reader) : read_atom(reader);
	}
}

static const char *read_quantifier(struct ecma_reader *reader, size_t length)
{
	if (!reader->can_repeat)
		return "there is nothing to repeat";
	reader->can_repeat = false;
	copy(reader, length);
	return NULL;
}

static bool translate_ecma(struct str pattern, struct buf *out, struct bigram_filter *needed,
			   struct buf *fault)
{
	struct ecma_reader reader = {.rest = pattern, .out = out};
	const char *reason = NULL;

	(void)needed;
	while (!reason && reader.rest.len) {
		size_t length = quantifier_length(reader.rest);

		reason = length ? read_quantifier(&reader, length) : read_term(&reader);
	}
	buf_add_cstr(fault, reason ? reason : "");
	return !reason;
}

const struct regex_dialect ecma_dialect = {translate_ecma, .unset_group_is_empty = true};
