#include "format/toml/numbers_and_dates.h"

static const char NO_VALUE[] = "is no TOML value; if it is text, put it in quotes";

/* These take what they name from the front of *rest, and say whether it was there. */

/* An underscore may stand between two digits. */
static bool take_digits(struct str *rest, unsigned radix)
{
	size_t at = 0;

	while (char_digit_value(str_at(*rest, at)) < radix) {
		at++;
		at += str_at(*rest, at) == '_' && char_digit_value(str_at(*rest, at + 1)) < radix;
	}
	*rest = str_skip(*rest, at);
	return at > 0;
}

static bool take_field(struct str *rest, size_t digits, uint32_t most, uint32_t *value)
{
	if (rest->len < digits || !str_to_u32((struct str){rest->ptr, digits}, value))
		return false;
	*rest = str_skip(*rest, digits);
	return *value <= most;
}

static uint32_t days_in_month(uint32_t year, uint32_t month)
{
	static const uint8_t days[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
	bool is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);

	return month == 2 && is_leap_year ? 29 : days[month];
}

static bool take_day(struct str *rest)
{
	uint32_t year;
	uint32_t month;
	uint32_t day;

	return take_field(rest, 4, 9999, &year) && str_take_one_of(rest, "-") &&
	       take_field(rest, 2, 12, &month) && str_take_one_of(rest, "-") &&
	       take_field(rest, 2, days_in_month(year, month), &day) && day > 0;
}

static bool take_hour_and_minute(struct str *rest)
{
	uint32_t value;

	return take_field(rest, 2, 23, &value) && str_take_one_of(rest, ":") &&
	       take_field(rest, 2, 59, &value);
}

/* Second 60 is a leap second. */
static bool take_time(struct str *rest)
{
	uint32_t second;

	if (!take_hour_and_minute(rest))
		return false;
	if (!str_take_one_of(rest, ":"))
		return true;
	if (!take_field(rest, 2, 60, &second))
		return false;
	if (!str_take_one_of(rest, "."))
		return true;
	if (!char_is_digit(str_at(*rest, 0)))
		return false;
	while (char_is_digit(str_at(*rest, 0)))
		*rest = str_skip(*rest, 1);
	return true;
}

static bool take_offset(struct str *rest)
{
	return str_take_one_of(rest, "Zz") ||
	       (str_take_one_of(rest, "+-") && take_hour_and_minute(rest));
}

static bool is_date(struct str rest)
{
	if (str_at(rest, 2) == ':')
		return take_time(&rest) && rest.len == 0;
	if (!take_day(&rest))
		return false;
	if (rest.len && !(str_take_one_of(&rest, "Tt ") && take_time(&rest)))
		return false;
	return rest.len == 0 || (take_offset(&rest) && rest.len == 0);
}

static bool starts_like_date(struct str word)
{
	return word.len > 4 && str_is_digits((struct str){word.ptr, 2}) &&
	       (word.ptr[2] == ':' || (word.ptr[4] == '-' && char_is_digit(word.ptr[3])));
}

static unsigned radix_of(struct str word)
{
	if (str_at(word, 0) != '0')
		return 10;
	return str_at(word, 1) == 'x'   ? 16
	       : str_at(word, 1) == 'o' ? 8
	       : str_at(word, 1) == 'b' ? 2
					: 10;
}

/* False if the digits come to more than `most`. */
static bool add_up(struct str digits, unsigned radix, uint64_t most, uint64_t *sum)
{
	*sum = 0;
	for (size_t i = 0; i < digits.len; i++)
		if (digits.ptr[i] != '_' &&
		    (__builtin_mul_overflow(*sum, radix, sum) ||
		     __builtin_add_overflow(*sum, char_digit_value(digits.ptr[i]), sum)))
			return false;
	return *sum <= most;
}

static const char *check_integer(struct str digits, unsigned radix, bool negative)
{
	struct str rest = digits;
	uint64_t magnitude;

	if (!take_digits(&rest, radix) || rest.len)
		return NO_VALUE;
	if (!add_up(digits, radix, (uint64_t)INT64_MAX + negative, &magnitude))
		return "does not fit the 64 bits of a TOML integer";
	return NULL;
}

static bool is_fraction_or_exponent(struct str rest)
{
	if (str_take_one_of(&rest, ".") && !take_digits(&rest, 10))
		return false;
	if (str_take_one_of(&rest, "eE")) {
		str_take_one_of(&rest, "+-");
		return take_digits(&rest, 10) && rest.len == 0;
	}
	return rest.len == 0;
}

static const char *check_decimal(struct str word, enum type *type)
{
	struct str digits = str_skip(word, char_in(str_at(word, 0), "+-"));
	struct str rest = digits;

	*type = TYPE_FLOAT;
	if (!take_digits(&rest, 10))
		return str_is(digits, "inf") || str_is(digits, "nan") ? NULL : NO_VALUE;
	if (!is_fraction_or_exponent(rest))
		return NO_VALUE;
	if (digits.ptr[0] == '0' && digits.len - rest.len > 1)
		return "has a leading zero; remove it, or put the value in quotes";
	if (rest.len)
		return NULL;
	*type = TYPE_INT;
	return check_integer(digits, 10, word.ptr[0] == '-');
}

const char *toml_word_check(struct str word, enum type *type)
{
	*type = TYPE_BOOL;
	if (str_is(word, "true") || str_is(word, "false"))
		return NULL;
	if (starts_like_date(word)) {
		*type = TYPE_DATE;
		return is_date(word)
			       ? NULL
			       : "is no valid date or time; they look like 2030-01-31T23:59:00Z";
	}
	if (radix_of(word) != 10) {
		*type = TYPE_INT;
		return check_integer(str_skip(word, 2), radix_of(word), false);
	}
	if (str_equal_folded(word, STR("true")) || str_equal_folded(word, STR("false")))
		return "is no TOML value; true and false are in lower case";
	return check_decimal(word, type);
}

enum type toml_word_type(struct str text)
{
	enum type type;

	return text.len && !toml_word_check(text, &type) ? type : TYPE_STR;
}

struct str toml_word_for_row(struct str word, enum type type, struct buf *scratch)
{
	uint64_t number;

	if (type != TYPE_INT && type != TYPE_FLOAT)
		return word;
	if (str_ends(word, STR("nan")))
		return STR(".nan");
	if (str_ends(word, STR("inf")))
		return word.ptr[0] == '-' ? STR("-.inf") : STR(".inf");
	scratch->len = 0;
	if (radix_of(word) < 10) {
		add_up(str_skip(word, 2), radix_of(word), INT64_MAX, &number);
		buf_add_number(scratch, number);
		return buf_str(scratch);
	}
	if (!str_has(word, '_'))
		return word;
	while (word.len)
		buf_add(scratch, str_cut(&word, '_'));
	return buf_str(scratch);
}

struct str toml_word_of_row(struct str value)
{
	if (str_is(value, "-.inf"))
		return STR("-inf");
	return str_skip(value, str_is(value, ".inf") || str_is(value, ".nan"));
}

static size_t end_of_minutes(struct str date)
{
	return str_at(date, 2) == ':' ? STR("23:59").len : STR("2030-01-31T23:59").len;
}

bool toml_lacks_seconds(struct str date)
{
	return date.len >= end_of_minutes(date) && str_at(date, end_of_minutes(date)) != ':';
}

void toml_add_date(struct buf *out, struct str date)
{
	size_t after_minute = end_of_minutes(date);

	if (!toml_lacks_seconds(date)) {
		buf_add(out, date);
		return;
	}
	buf_add(out, (struct str){date.ptr, after_minute});
	buf_add_cstr(out, ":00");
	buf_add(out, str_skip(date, after_minute));
}
