/* Writing a number as text, for a format, a message or strtod. */
#include "model/number.h"

#include <math.h>
#include <stdlib.h>

#include "model/number_digits.h"

/* Without underscores; "0" for none. */
static void add_digits(struct buf *out, struct str digits)
{
	size_t start = out->len;

	while (digits.len)
		buf_add(out, str_cut(&digits, '_'));
	if (out->len == start)
		buf_add_char(out, '0');
}

/* No plus, no leading zeros, and digits on both sides of a point. */
static void add_mantissa(struct buf *out, const struct number *number, bool needs_point)
{
	buf_add_repeated(out, '-', number->is_negative);
	add_digits(out, digits_of_whole(number));
	if (number->has_point || needs_point) {
		buf_add_char(out, '.');
		add_digits(out, number->fraction);
	}
}

bool number_add_json(struct buf *out, const struct number *number)
{
	if (number->kind != NUMBER_FINITE)
		return false;
	add_mantissa(out, number, number->is_float && number->exponent.len == 0);
	if (number->exponent.len)
		add_digits(out, number->exponent);
	return true;
}

bool number_add_toml(struct buf *out, const struct number *number)
{
	int64_t integer;

	if (!number->is_float && !number_to_int64(number, &integer))
		return false;
	if (number->kind == NUMBER_NAN)
		buf_add(out, STR("nan"));
	else if (number->kind == NUMBER_INFINITE)
		buf_add(out, number->is_negative ? STR("-inf") : STR("inf"));
	else if (!number->is_float && digits_prefixed_radix(number->text) &&
		 scalar_core_type(number->text) == TYPE_INT)
		buf_add(out, number->text);
	else
		number_add_json(out, number);
	return true;
}

/* YAML 1.1 wants a point in every float, and a sign in its exponent. */
void number_add_yaml(struct buf *out, const struct number *number)
{
	struct str exponent = number->exponent;

	if (number->kind != NUMBER_FINITE ||
	    scalar_plain_type(number->text) == (number->is_float ? TYPE_FLOAT : TYPE_INT)) {
		buf_add(out, number->text);
		return;
	}
	add_mantissa(out, number, number->is_float);
	if (exponent.len == 0)
		return;
	buf_add_char(out, exponent.ptr[0]);
	buf_add_repeated(out, '+', char_is_digit(exponent.ptr[1]));
	add_digits(out, str_skip(exponent, 1));
}

static bool add_any_as_yaml(struct buf *out, const struct number *number)
{
	number_add_yaml(out, number);
	return true;
}

const struct number_notation number_yaml_notation = {add_any_as_yaml, NULL};

/* The programs never call setlocale, so strtod's decimal point is the dot. */
double number_to_double(const struct number *number)
{
	struct buf text = {0};
	double real;

	if (number->kind == NUMBER_NAN)
		return NAN;
	if (!number_add_json(&text, number))
		return number->is_negative ? -INFINITY : INFINITY;
	real = strtod(buf_cstr(&text), NULL);
	buf_free(&text);
	return real;
}

static void add_reading(struct buf *message, struct str text, enum yaml_version version)
{
	struct buf digits = {0};
	struct number number;

	if (number_read(&number, TYPE_INT, text, version) == NUMBER_READ)
		number_add_yaml(&digits, &number);
	else
		buf_add(&digits, STR("octal"));
	buf_printf(message, "%.*s", STR_ARG(buf_str(&digits)));
	buf_free(&digits);
}

void number_add_problem(struct buf *message, enum number_reading reading, struct str text)
{
	if (reading == NUMBER_AMBIGUOUS) {
		buf_printf(message, "%.*s is ", STR_ARG(text));
		add_reading(message, text, YAML_1_1);
		buf_add(message, STR(" in YAML 1.1 and "));
		add_reading(message, text, YAML_1_2);
		buf_add(message, STR(" in YAML 1.2"));
	} else if (reading == NUMBER_TOO_LONG) {
		buf_printf(message,
			   "a number in base 2, 8, 16 or 60 is past the limit of %d digits",
			   NUMBER_CONVERTED_DIGITS);
	} else {
		buf_printf(message, "'%.*s' is not a number", STR_ARG(text));
	}
}

const char *number_adapt_row(struct row *row, enum yaml_version version,
			     const struct number_notation *notation, struct arena *arena)
{
	struct number number;
	enum number_reading reading = number_read(&number, row->type, row->value, version);
	const char *fault = NULL;
	struct buf text = {0};

	if (reading != NUMBER_READ) {
		number_add_problem(&text, reading, row->value);
		fault = arena_copy(arena, buf_str(&text)).ptr;
	} else if (!notation->add(&text, &number)) {
		fault = notation->limit;
	} else {
		row->type = number.is_float ? TYPE_FLOAT : TYPE_INT;
		if (!str_equal(row->value, buf_str(&text)))
			row->value = arena_copy(arena, buf_str(&text));
	}
	buf_free(&text);
	return fault;
}
