#include "expr/value.h"

#include <math.h>

#include "model/equality.h"
#include "model/number.h"

#define TOO_LARGE "the result does not fit 64 bits"
#define BY_ZERO "division by zero"

const char *expr_value_read(struct expr_value *value, enum type type, struct str text,
			    enum yaml_version version)
{
	struct number number;
	enum number_reading reading = number_read(&number, type, text, version);

	type = scalar_type_under(type, text, version);
	*value = (struct expr_value){.type = type == TYPE_DATE ? TYPE_STR : type, .text = text};
	if (type == TYPE_BOOL)
		value->integer = scalar_is_true(text);
	if (type != TYPE_INT && type != TYPE_FLOAT)
		return NULL;
	if (reading == NUMBER_AMBIGUOUS)
		return "a number with a leading zero is octal in YAML 1.1 and decimal in 1.2; "
		       "choose with --yaml";
	if (reading != NUMBER_READ ||
	    (type == TYPE_INT && !number_to_int64(&number, &value->integer)))
		return "a number does not fit 64 bits";
	value->real = type == TYPE_FLOAT ? number_to_double(&number) : 0;
	return NULL;
}

const char *expr_value_of_node(struct expr_value *value, const struct node *node,
			       enum yaml_version version)
{
	const char *fault = expr_value_read(value, node->type, node_value(node), version);

	value->node = node;
	return fault;
}

/* With the fewest digits that read back the same, so that 0.1 stays 0.1. */
static void add_real(struct buf *text, double real)
{
	struct expr_value read = {.real = NAN};

	if (!isfinite(real))
		buf_add_cstr(text, isnan(real) ? ".nan" : real < 0 ? "-.inf" : ".inf");
	for (int digits = 15; isfinite(real) && read.real != real && digits <= 17; digits++) {
		text->len = 0;
		buf_printf(text, "%.*g", digits, real);
		expr_value_read(&read, TYPE_FLOAT, buf_str(text), YAML_1_2);
	}
}

struct node *expr_value_append(struct expr_value value, struct arena *arena, struct node *list)
{
	struct buf text = {0};
	struct node *node;

	buf_add_number(&text, node_count(list));
	node = node_new(arena, buf_str(&text), 0);
	node_append(arena, list, node);
	text.len = 0;
	if (value.type == TYPE_FLOAT)
		add_real(&text, value.real);
	else if (value.type == TYPE_INT)
		buf_printf(&text, "%lld", (long long)value.integer);
	else if (value.type == TYPE_BOOL)
		buf_add_cstr(&text, value.integer ? "true" : "false");
	else if (value.type == TYPE_STR)
		buf_add(&text, value.text);
	if (type_is_collection(value.type))
		node_copy_into(arena, node, value.node);
	else
		node_set(arena, node, value.type, STR_NONE, buf_str(&text));
	buf_free(&text);
	return node;
}

static bool is_number(struct expr_value value)
{
	return value.type == TYPE_INT || value.type == TYPE_BOOL || value.type == TYPE_FLOAT;
}

static double real_of(struct expr_value value)
{
	return value.type == TYPE_FLOAT ? value.real : (double)value.integer;
}

bool expr_value_is_true(struct expr_value value)
{
	if (type_is_collection(value.type))
		return node_count(value.node) > 0;
	return value.type == TYPE_STR ? value.text.len > 0
				      : is_number(value) && real_of(value) != 0;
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

bool expr_value_order(struct expr_value a, struct expr_value b, int *order)
{
	if (a.type == TYPE_STR && b.type == TYPE_STR)
		*order = (str_compare(a.text, b.text) > 0) - (str_compare(a.text, b.text) < 0);
	else if (!is_number(a) || !is_number(b))
		return false;
	else if (isnan(real_of(a)) || isnan(real_of(b)))
		*order = EXPR_UNORDERED;
	else if (a.type == TYPE_FLOAT && b.type == TYPE_FLOAT)
		*order = (a.real > b.real) - (a.real < b.real);
	else if (a.type == TYPE_FLOAT || b.type == TYPE_FLOAT)
		*order = a.type == TYPE_FLOAT ? -order_mixed(b.integer, a.real)
					      : order_mixed(a.integer, b.real);
	else
		*order = (a.integer > b.integer) - (a.integer < b.integer);
	return true;
}

bool expr_value_equal(struct expr_value a, struct expr_value b)
{
	int order;

	if (expr_value_order(a, b, &order))
		return order == 0;
	return a.type == b.type &&
	       (a.type == TYPE_NULL ||
		node_equal_as(a.node, b.node, (struct equality){SAME_PYTHON_VALUE, YAML_1_2}));
}

static const char *raise_integer(int64_t *base, int64_t exponent)
{
	int64_t square = *base;

	for (*base = 1; exponent; exponent /= 2)
		if ((exponent % 2 && __builtin_mul_overflow(*base, square, base)) ||
		    (exponent > 1 && __builtin_mul_overflow(square, square, &square)))
			return TOO_LARGE;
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
		return __builtin_mul_overflow(*left, wants_remainder ? 0 : -1, left) ? TOO_LARGE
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
		return __builtin_add_overflow(*left, right, left) ? TOO_LARGE : NULL;
	case OP_SUBTRACT:
		return __builtin_sub_overflow(*left, right, left) ? TOO_LARGE : NULL;
	case OP_MULTIPLY:
		return __builtin_mul_overflow(*left, right, left) ? TOO_LARGE : NULL;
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

const char *expr_value_calculate(struct expr_value *left, enum expr_op op, struct expr_value right)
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
