#include "model/number.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"

/* Larger exponents count as this one, so that adding a text's length cannot overflow. */
#define LARGEST_EXPONENT 400000000000000000LL

static bool take_char(struct str *text, const char *set)
{
	if (!char_in(str_at(*text, 0), set))
		return false;
	*text = str_skip(*text, 1);
	return true;
}

/* Takes digits and underscores off the front of the text. */
static struct str take_run(struct str *text, unsigned radix)
{
	struct str run = {text->ptr, 0};

	while (run.len < text->len &&
	       (char_digit_value(run.ptr[run.len]) < radix || run.ptr[run.len] == '_'))
		run.len++;
	*text = str_skip(*text, run.len);
	return run;
}

static struct str skip_zeros(struct str digits)
{
	while (take_char(&digits, "0_"))
		;
	return digits;
}

static struct str whole_digits(const struct number *number)
{
	return number->converted_length ? (struct str){number->converted, number->converted_length}
					: skip_zeros(number->whole);
}

/* Multiplies the converted digits by the radix, and adds one digit of that radix. */
static bool convert_digit(struct number *number, unsigned radix, unsigned carry)
{
	char *digits = number->converted;

	for (size_t i = number->converted_length; i--; carry /= 10) {
		carry += (unsigned)(digits[i] - '0') * radix;
		digits[i] = (char)('0' + carry % 10);
	}
	for (; carry; carry /= 10) {
		if (number->converted_length == NUMBER_CONVERTED_DIGITS)
			return false;
		memmove(digits + 1, digits, number->converted_length++);
		digits[0] = (char)('0' + carry % 10);
	}
	return true;
}

static bool convert(struct number *number, struct str digits, unsigned radix)
{
	number->whole = STR_NONE;
	for (size_t i = 0; i < digits.len; i++)
		if (digits.ptr[i] != '_' &&
		    !convert_digit(number, radix, char_digit_value(digits.ptr[i])))
			return false;
	return true;
}

static enum number_reading read_in_radix(struct number *number, struct str rest, unsigned radix)
{
	struct str digits = take_run(&rest, radix);

	if (digits.len == 0 || rest.len)
		return NUMBER_NONE;
	return convert(number, digits, radix) ? NUMBER_READ : NUMBER_TOO_LONG;
}

/* YAML 1.1 reads 1:30 as 90. `rest` starts at the first colon. */
static enum number_reading read_base_60(struct number *number, struct str rest)
{
	bool fits = convert(number, number->whole, 10);
	uint32_t digit;

	while (take_char(&rest, ":")) {
		if (!str_to_u32(take_run(&rest, 10), &digit) || digit >= 60)
			return NUMBER_NONE;
		fits = fits && convert_digit(number, 60, digit);
	}
	number->has_point = take_char(&rest, ".");
	number->fraction = take_run(&rest, 10);
	if (rest.len)
		return NUMBER_NONE;
	return fits ? NUMBER_READ : NUMBER_TOO_LONG;
}

static enum number_reading read_decimal(struct number *number, struct str rest)
{
	number->has_point = take_char(&rest, ".");
	number->fraction = take_run(&rest, 10);
	number->exponent = rest;
	if (!char_is_digit(str_at(number->whole.len ? number->whole : number->fraction, 0)))
		return NUMBER_NONE;
	if (take_char(&rest, "eE")) {
		take_char(&rest, "+-");
		if (!char_is_digit(str_at(take_run(&rest, 10), 0)))
			return NUMBER_NONE;
	}
	return rest.len ? NUMBER_NONE : NUMBER_READ;
}

/* The radix that a prefix such as 0x sets, or 0. */
static unsigned prefixed_radix(struct str digits)
{
	char mark = char_lower(str_at(digits, 1));

	if (str_at(digits, 0) != '0' || !char_in(mark, "xob"))
		return 0;
	return mark == 'x' ? 16 : mark == 'o' ? 8 : 2;
}

static bool is_old_octal(struct str digits)
{
	return digits.len > 1 && digits.ptr[0] == '0' && take_run(&digits, 8).len &&
	       digits.len == 0;
}

static enum number_reading read_unsigned(struct number *number, struct str rest,
					 enum yaml_version version)
{
	bool may_be_octal = !number->is_float && is_old_octal(rest);
	unsigned radix = prefixed_radix(rest);

	if (radix)
		return read_in_radix(number, str_skip(rest, 2), radix);
	if (may_be_octal && version == YAML_1_1)
		return read_in_radix(number, rest, 8);
	number->whole = take_run(&rest, 10);
	if (may_be_octal && version == YAML_UNSTATED) {
		struct str digits = skip_zeros(number->whole);

		if (digits.len - str_count(digits, '_') > 1)
			return NUMBER_AMBIGUOUS;
	}
	if (str_at(rest, 0) == ':' && number->whole.len && version != YAML_1_2)
		return read_base_60(number, rest);
	return read_decimal(number, rest);
}

/* Leaves `converted` alone, which is large and seldom used. */
static void start_number(struct number *number, struct str text, bool is_float)
{
	number->kind = NUMBER_FINITE;
	number->is_negative = str_at(text, 0) == '-';
	number->is_float = is_float;
	number->text = text;
	number->whole = number->fraction = number->exponent = STR_NONE;
	number->has_point = false;
	number->converted_length = 0;
}

enum number_reading number_read(struct number *number, enum type type, struct str text,
				enum yaml_version version)
{
	enum number_reading reading;
	struct str rest = text;

	type = scalar_type_under(type, text, version);
	start_number(number, text, type == TYPE_FLOAT);
	if (type != TYPE_INT && type != TYPE_FLOAT)
		return NUMBER_NONE;
	take_char(&rest, "+-");
	if (str_at(rest, 0) == '.' && char_is_letter(str_at(rest, 1))) {
		number->kind = char_lower(rest.ptr[1]) == 'n' ? NUMBER_NAN : NUMBER_INFINITE;
		return scalar_core_type(text) == type ? NUMBER_READ : NUMBER_NONE;
	}
	reading = read_unsigned(number, rest, version);
	return type == TYPE_INT && (number->has_point || number->exponent.len) ? NUMBER_NONE
									       : reading;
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

/* A finite number's size as `count` digits, neither first nor last a zero, times 10^scale. */
struct magnitude {
	struct str head, tail; /* the digits that next_digit has not yet given */
	int64_t count, scale;
};

static int64_t count_digits(struct str digits)
{
	return (int64_t)(digits.len - str_count(digits, '_'));
}

static struct str trim_zeros(struct str digits)
{
	while (digits.len && char_in(digits.ptr[digits.len - 1], "0_"))
		digits.len--;
	return digits;
}

static int64_t exponent_of(const struct number *number)
{
	struct str text = number->exponent;
	int64_t value = 0;

	for (size_t i = 0; i < text.len; i++) {
		if (char_is_digit(text.ptr[i]))
			value = value * 10 + (text.ptr[i] - '0');
		if (value > LARGEST_EXPONENT)
			value = LARGEST_EXPONENT;
	}
	return str_at(text, 1) == '-' ? -value : value;
}

static struct magnitude magnitude_of(const struct number *number)
{
	struct str whole = whole_digits(number);
	struct magnitude size = {whole, trim_zeros(number->fraction), 0, exponent_of(number)};

	if (size.tail.len == 0)
		size.head = trim_zeros(whole);
	size.scale += count_digits(str_skip(whole, size.head.len)) - count_digits(size.tail);
	if (size.head.len == 0)
		size.tail = skip_zeros(size.tail);
	size.count = count_digits(size.head) + count_digits(size.tail);
	if (size.count == 0)
		size.scale = 0;
	return size;
}

/* Gives zeros after the last digit. */
static int next_digit(struct magnitude *size)
{
	while (size->head.len || size->tail.len) {
		struct str *part = size->head.len ? &size->head : &size->tail;
		char c = part->ptr[0];

		*part = str_skip(*part, 1);
		if (c != '_')
			return c - '0';
	}
	return 0;
}

static int order_of(int64_t a, int64_t b)
{
	return (a > b) - (a < b);
}

static int compare_magnitudes(struct magnitude a, struct magnitude b)
{
	int order = order_of(a.count + a.scale, b.count + b.scale);

	for (int64_t i = 0; order == 0 && (i < a.count || i < b.count); i++)
		order = order_of(next_digit(&a), next_digit(&b));
	return order;
}

/* From -2 for minus infinity, over 0 for zero, to 2 for infinity. */
static int rank_of(const struct number *number, const struct magnitude *size)
{
	int rank = number->kind == NUMBER_INFINITE ? 2 : size->count > 0;

	return number->is_negative ? -rank : rank;
}

int number_compare(const struct number *a, const struct number *b)
{
	struct magnitude size_a = magnitude_of(a);
	struct magnitude size_b = magnitude_of(b);
	int rank = rank_of(a, &size_a);
	int order = order_of(rank, rank_of(b, &size_b));

	if (a->kind == NUMBER_NAN || b->kind == NUMBER_NAN)
		return NUMBER_UNORDERED;
	return order ? order : rank * compare_magnitudes(size_a, size_b);
}

bool number_is_integer(const struct number *number)
{
	return number->kind == NUMBER_FINITE && magnitude_of(number).scale >= 0;
}

/* One step of long division. Both numbers have `width` digits, the divisor's first being zero. */
static void divide_step(char *remainder, const char *divisor, size_t width, int digit)
{
	memmove(remainder, remainder + 1, width - 1);
	remainder[width - 1] = (char)digit;
	while (memcmp(remainder, divisor, width) >= 0) {
		int borrow = 0;

		for (size_t i = width; i--;) {
			int difference = remainder[i] - divisor[i] - borrow;

			borrow = difference < 0;
			remainder[i] = (char)(difference + 10 * borrow);
		}
	}
}

static bool divides_digits(struct magnitude divisor, struct magnitude dividend, int64_t zeros)
{
	size_t width = (size_t)divisor.count + 1;
	struct buf work = {0};
	bool divides = true;

	buf_add_repeated(&work, 0, width + 1);
	while (work.len < 2 * width)
		buf_add_char(&work, (char)next_digit(&divisor));
	for (int64_t i = 0; i < dividend.count + zeros; i++)
		divide_step(work.ptr, work.ptr + width, width, next_digit(&dividend));
	for (size_t i = 0; i < width; i++)
		divides &= work.ptr[i] == 0;
	buf_free(&work);
	return divides;
}

bool number_is_multiple(const struct number *number, const struct number *divisor)
{
	struct magnitude size = magnitude_of(number);
	struct magnitude step = magnitude_of(divisor);
	int64_t zeros = size.scale - step.scale;

	if (number->kind != NUMBER_FINITE || divisor->kind != NUMBER_FINITE || step.count == 0)
		return false;
	/* Zeros only supply the factors 2 and 5, of which a divisor has less than four a digit. */
	if (zeros > 4 * step.count)
		zeros = 4 * step.count;
	return size.count == 0 || (zeros >= 0 && divides_digits(step, size, zeros));
}

uint64_t number_hash(uint64_t state, const struct number *number)
{
	struct magnitude size = magnitude_of(number);

	state = hash_number(state, (uint64_t)rank_of(number, &size) * 4 + number->kind);
	state = hash_number(state, (uint64_t)size.scale);
	for (int64_t i = 0; i < size.count; i++)
		state = hash_number(state, (uint64_t)next_digit(&size) + 1);
	return state;
}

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

bool number_to_int64(const struct number *number, int64_t *integer)
{
	struct magnitude size = magnitude_of(number);
	int sign = number->is_negative ? -1 : 1;
	int64_t value = 0;

	if (number->kind != NUMBER_FINITE || size.scale < 0)
		return false;
	for (int64_t i = 0; i < size.count + size.scale; i++)
		if (__builtin_mul_overflow(value, 10, &value) ||
		    __builtin_add_overflow(value, sign * next_digit(&size), &value))
			return false;
	*integer = value;
	return true;
}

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
	add_digits(out, whole_digits(number));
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
	else if (!number->is_float && prefixed_radix(number->text) &&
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
