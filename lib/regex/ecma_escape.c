#include "regex/ecma_escape.h"

#include "base/mem.h"
#include "base/utf8.h"
#include "regex/charset.h"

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

const char *ecma_read_atom(struct str *rest, uint32_t *code, struct buf *out)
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
