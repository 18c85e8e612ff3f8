/* Exact arithmetic on the digits of numbers. */
#include "model/number.h"

#include "base/hash.h"
#include "base/mem.h"
#include "model/number_digits.h"

/* Larger exponents count as this one, so that adding a text's length cannot overflow. */
#define LARGEST_EXPONENT 400000000000000000LL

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
	struct str whole = digits_of_whole(number);
	struct magnitude size = {whole, trim_zeros(number->fraction), 0, exponent_of(number)};

	if (size.tail.len == 0)
		size.head = trim_zeros(whole);
	size.scale += count_digits(str_skip(whole, size.head.len)) - count_digits(size.tail);
	if (size.head.len == 0)
		size.tail = digits_skip_zeros(size.tail);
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

bool number_texts_equal(enum type type, struct str a, struct str b)
{
	struct number first;
	struct number second;

	return number_read(&first, type, a, YAML_UNSTATED) == NUMBER_READ &&
	       number_read(&second, type, b, YAML_UNSTATED) == NUMBER_READ &&
	       number_compare(&first, &second) == 0;
}

bool number_is_integer(const struct number *number)
{
	return number->kind == NUMBER_FINITE && magnitude_of(number).scale >= 0;
}

/* Long division works on limbs of nine digits, the highest first. */
enum { LIMB_DIGITS = 9, LIMB_BASE = 1000000000 };

/* *left is the number of digits still to come. The first limb takes the odd ones. */
static uint32_t next_limb(struct magnitude *size, int64_t *left)
{
	uint32_t limb = 0;

	do
		limb = limb * 10 + (uint32_t)next_digit(size);
	while (--*left % LIMB_DIGITS);
	return limb;
}

static void subtract_multiple(uint32_t *limbs, const uint32_t *other, size_t width, uint64_t times)
{
	uint64_t borrow = 0;

	for (size_t i = width; i--;) {
		uint64_t taken = other[i] * times + borrow;

		borrow = (taken + (LIMB_BASE - 1 - limbs[i])) / LIMB_BASE;
		limbs[i] = (uint32_t)(borrow * LIMB_BASE + limbs[i] - taken);
	}
}

static bool is_less(const uint32_t *limbs, const uint32_t *other, size_t width)
{
	size_t i = 0;

	while (i + 1 < width && limbs[i] == other[i])
		i++;
	return limbs[i] < other[i];
}

static double leading_value(const uint32_t *limbs, size_t width)
{
	return ((double)limbs[0] * LIMB_BASE + limbs[1]) * LIMB_BASE + (width > 2 ? limbs[2] : 0);
}

/*
 * Both numbers have `width` limbs, the divisor's first being zero. Their leading limbs give a
 * quotient that is at most a few too small.
 */
static void divide_step(uint32_t *remainder, const uint32_t *divisor, size_t width, uint32_t limb)
{
	double quotient;

	memmove(remainder, remainder + 1, (width - 1) * sizeof(*remainder));
	remainder[width - 1] = limb;
	quotient = leading_value(remainder, width) / (leading_value(divisor, width) + 1);
	if (quotient > 1)
		subtract_multiple(remainder, divisor, width, (uint64_t)(quotient - 0.01));
	while (!is_less(remainder, divisor, width))
		subtract_multiple(remainder, divisor, width, 1);
}

static bool divides_digits(struct magnitude divisor, struct magnitude dividend, int64_t zeros)
{
	size_t width = 1 + (size_t)(divisor.count + LIMB_DIGITS - 1) / LIMB_DIGITS;
	uint32_t *remainder = mem_zeroed(2 * width, sizeof(*remainder));
	int64_t left = divisor.count;
	bool divides = true;

	for (size_t i = 1; i < width; i++)
		remainder[width + i] = next_limb(&divisor, &left);
	for (left = dividend.count + zeros; left;)
		divide_step(remainder, remainder + width, width, next_limb(&dividend, &left));
	for (size_t i = 0; i < width; i++)
		divides &= remainder[i] == 0;
	free(remainder);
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
