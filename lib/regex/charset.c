#include "regex/charset.h"

enum { LAST_CODE = 0x10ffff, CASE_BIT = 0x20 };

/* Ascending, and ended by an empty one. */
struct range {
	uint32_t low, high;
};

static const struct range ascii_digits[] = {{'0', '9'}, {0}};
static const struct range ascii_word[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}, {0}};
static const struct range ascii_spaces[] = {{'\t', '\r'}, {' ', ' '}, {0}};

/* PCRE2's \s lacks U+001C to U+001F, and has U+180E. */
static const struct range unicode_spaces[] = {
	{'\t', '\r'},
	{0x1c, ' '},
	{0x85, 0x85},
	{0xa0, 0xa0},
	{0x1680, 0x1680},
	{0x2000, 0x200a},
	{0x2028, 0x2029},
	{0x202f, 0x202f},
	{0x205f, 0x205f},
	{0x3000, 0x3000},
	{0},
};

static void charset_add_character(struct buf *out, uint32_t code)
{
	if (code < 0x80 && char_is_alnum((char)code))
		buf_add_char(out, (char)code);
	else
		buf_printf(out, "\\x{%x}", code);
}

static void add_other_case(struct buf *out, uint32_t low, uint32_t high, uint32_t first_letter)
{
	low = low > first_letter ? low : first_letter;
	high = high < first_letter + 25 ? high : first_letter + 25;
	if (low <= high)
		charset_add_range(out, low ^ CASE_BIT, high ^ CASE_BIT, false);
}

void charset_add_range(struct buf *out, uint32_t low, uint32_t high, bool fold_ascii)
{
	charset_add_character(out, low);
	if (high != low) {
		buf_add_char(out, '-');
		charset_add_character(out, high);
	}
	if (fold_ascii) {
		add_other_case(out, low, high, 'A');
		add_other_case(out, low, high, 'a');
	}
}

static void add_ranges(struct buf *out, const struct range *range, bool inverted)
{
	uint32_t next = 0;

	for (; range->high; next = range++->high + 1)
		charset_add_range(out, inverted ? next : range->low,
				  inverted ? range->low - 1 : range->high, false);
	if (inverted)
		charset_add_range(out, next, LAST_CODE, false);
}

void charset_add_class(struct buf *out, char letter, bool ascii)
{
	bool inverted = !(letter & CASE_BIT);
	char kind = (char)(letter | CASE_BIT);

	if (kind == 's')
		add_ranges(out, ascii ? ascii_spaces : unicode_spaces, inverted);
	else if (ascii)
		add_ranges(out, kind == 'd' ? ascii_digits : ascii_word, inverted);
	else
		buf_printf(out, "\\%c", letter);
}
