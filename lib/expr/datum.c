#include "expr/datum.h"

#include <math.h>
#include <stdlib.h>

#include "model/scalar.h"

#define OVERFLOW "the result does not fit 64 bits"
#define BY_ZERO "division by zero"

static bool read_bool(struct datum *datum, struct str text)
{
	static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "n", "y"};

	for (size_t i = 0; i < sizeof(words) / sizeof(words[0]); i++) {
		datum->integer = (int64_t)(i % 2);
		if (str_equal_folded(text, str_from(words[i])))
			return true;
	}
	return false;
}

static bool read_int(struct datum *datum, struct str text)
{
	bool negative = str_starts(text, STR("-"));
	uint64_t magnitude = 0;
	unsigned radix = 10;
	char mark;

	text = str_skip(text, char_in(str_at(text, 0), "+-"));
	mark = char_lower(str_at(text, 1));
	if (str_at(text, 0) == '0' && char_in(mark, "xob")) {
		radix = mark == 'x' ? 16 : mark == 'o' ? 8 : 2;
		text = str_skip(text, 2);
	}
	for (size_t i = 0; i < text.len; i++) {
		unsigned digit = char_digit_value(text.ptr[i]);

		if ((i == 0 || text.ptr[i] != '_') &&
		    (digit >= radix || __builtin_mul_overflow(magnitude, radix, &magnitude) ||
		     __builtin_add_overflow(magnitude, digit, &magnitude)))
			return false;
	}
	return text.len && !__builtin_mul_overflow(magnitude, negative ? -1 : 1, &datum->integer);
}

/* The programs never call setlocale, so strtod's decimal point is the dot. */
static bool read_float(struct datum *datum, struct str text)
{
	struct buf digits = {0};
	bool ok;

	for (size_t i = 0; i < text.len; i++)
		buf_add_repeated(&digits, text.ptr[i], i == 0 || text.ptr[i] != '_');
	text = buf_str(&digits);
	ok = scalar_core_type(text) == TYPE_FLOAT ||
	     str_is_digits(str_skip(text, char_in(str_at(text, 0), "+-")));
	if (ok && char_in(str_at(text, text.len - 1), "nN"))
		datum->real = NAN;
	else if (ok && char_in(str_at(text, text.len - 1), "fF"))
		datum->real = str_starts(text, STR("-")) ? -INFINITY : INFINITY;
	else if (ok)
		datum->real = strtod(buf_cstr(&digits), NULL);
	buf_free(&digits);
	return ok;
}

bool datum_read(struct datum *datum, enum type type, struct str text)
{
	*datum = (struct datum){.type = type, .text = text};
	if (type == TYPE_INT)
		return read_int(datum, text);
	if (type == TYPE_FLOAT)
		return read_float(datum, text);
	return type != TYPE_BOOL || read_bool(datum, text);
}

bool datum_of_node(struct datum *datum, const struct node *node)
{
	enum type type = scalar_settled_type(node->type, node->value);
	bool ok = datum_read(datum, type == TYPE_DATE ? TYPE_STR : type, node->value);

	datum->node = node;
	return ok;
}

static bool is_number(struct datum datum)
{
	return datum.type == TYPE_INT || datum.type == TYPE_BOOL || datum.type == TYPE_FLOAT;
}

static double real_of(struct datum datum)
{
	return datum.type == TYPE_FLOAT ? datum.real : (double)datum.integer;
}

bool datum_is_true(struct datum datum)
{
	if (type_is_collection(datum.type))
		return datum.node->count > 0;
	return datum.type == TYPE_STR ? datum.text.len > 0
				      : is_number(datum) && real_of(datum) != 0;
}

/* Exact, although a double cannot hold every integer. */
static int order_mixed(int64_t integer, double real)
{
	double rounded = (double)integer;

	if (rounded != real)
		return rounded < real ? -1 : 1;
	if (real >= 0x1p63)
		return -1;
	return (integer > (int64_t)real) - (integer < (int64_t)real);
}

bool datum_order(struct datum a, struct datum b, int *order)
{
	if (a.type == TYPE_STR && b.type == TYPE_STR)
		*order = (str_compare(a.text, b.text) > 0) - (str_compare(a.text, b.text) < 0);
	else if (!is_number(a) || !is_number(b))
		return false;
	else if (isnan(real_of(a)) || isnan(real_of(b)))
		*order = DATUM_UNORDERED;
	else if (a.type == TYPE_FLOAT && b.type == TYPE_FLOAT)
		*order = (a.real > b.real) - (a.real < b.real);
	else if (a.type == TYPE_FLOAT || b.type == TYPE_FLOAT)
		*order = a.type == TYPE_FLOAT ? -order_mixed(b.integer, a.real)
					      : order_mixed(a.integer, b.real);
	else
		*order = (a.integer > b.integer) - (a.integer < b.integer);
	return true;
}

bool datum_equal(struct datum a, struct datum b)
{
	int order;

	if (datum_order(a, b, &order))
		return order == 0;
	return a.type == b.type && (a.type == TYPE_NULL || node_equal(a.node, b.node));
}

static const char *raise_integer(int64_t *base, int64_t exponent)
{
	int64_t square = *base;

	for (*base = 1; exponent; exponent /= 2)
		if ((exponent % 2 && __builtin_mul_overflow(*base, square, base)) ||
		    (exponent > 1 && __builtin_mul_overflow(square, square, &square)))
			return OVERFLOW;
	return NULL;
}

/* Python rounds down, and gives the remainder the divisor's sign. */
static const char *divide_integer(int64_t *left, int64_t right, bool wants_remainder)
{
	int64_t remainder;
	bool adjusts;

	if (right == 0)
		return BY_ZERO;
	if (right == -1)
		return __builtin_mul_overflow(*left, wants_remainder ? 0 : -1, left) ? OVERFLOW
										     : NULL;
	remainder = *left % right;
	adjusts = remainder != 0 && (remainder < 0) != (right < 0);
	*left = wants_remainder ? remainder + (adjusts ? right : 0) : *left / right - adjusts;
	return NULL;
}

static const char *calculate_integers(int64_t *left, enum expr_op op, int64_t right)
{
	switch (op) {
	case OP_ADD:
		return __builtin_add_overflow(*left, right, left) ? OVERFLOW : NULL;
	case OP_SUBTRACT:
		return __builtin_sub_overflow(*left, right, left) ? OVERFLOW : NULL;
	case OP_MULTIPLY:
		return __builtin_mul_overflow(*left, right, left) ? OVERFLOW : NULL;
	case OP_POWER:
		return raise_integer(left, right);
	default:
		return divide_integer(left, right, op == OP_MODULO);
	}
}

static double remainder_of(double left, double right)
{
	double remainder = fmod(left, right);

	return remainder != 0 && (remainder < 0) != (right < 0) ? remainder + right : remainder;
}

static double calculate_reals(double left, enum expr_op op, double right)
{
	switch (op) {
	case OP_ADD:
		return left + right;
	case OP_SUBTRACT:
		return left - right;
	case OP_MULTIPLY:
		return left * right;
	case OP_DIVIDE:
		return left / right;
	case OP_FLOOR_DIVIDE:
		return round((left - remainder_of(left, right)) / right);
	case OP_MODULO:
		return remainder_of(left, right);
	default:
		return pow(left, right);
	}
}

const char *datum_calculate(struct datum *left, enum expr_op op, struct datum right)
{
	if (!is_number(*left) || !is_number(right))
		return "arithmetic needs numbers";
	if (left->type != TYPE_FLOAT && right.type != TYPE_FLOAT && op != OP_DIVIDE &&
	    !(op == OP_POWER && right.integer < 0)) {
		left->type = TYPE_INT;
		return calculate_integers(&left->integer, op, right.integer);
	}
	if (op == OP_POWER ? real_of(*left) == 0 && real_of(right) < 0
			   : op >= OP_DIVIDE && real_of(right) == 0)
		return BY_ZERO;
	left->real = calculate_reals(real_of(*left), op, real_of(right));
	left->type = TYPE_FLOAT;
	return NULL;
}
