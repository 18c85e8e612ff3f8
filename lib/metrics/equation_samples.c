#include "metrics/equation_samples.h"

#include <math.h>

#include "base/hash.h"
#include "expr/value.h"
#include "metrics/equation.h"

#define TOLERANCE 1e-6

struct sample_point {
	unsigned number;
	sample_adjuster *adjust; /* may be NULL */
	void *context;
};

static double value_at(const struct expr *expr, const struct sample_point *point);

uint64_t samples_identify(const struct expr *name)
{
	uint64_t state = 0;

	for (const struct expr *part = name->first; part; part = part->next)
		state = hash_text(state, part->text);
	return name->first ? state : hash_text(state, name->text);
}

/* From 1 to 1025, and seldom the same for two names. */
static double value_of_name(const struct expr *name, const struct sample_point *point)
{
	uint64_t hash = hash_finish(hash_number(samples_identify(name), point->number));
	double usual = 1 + (double)(hash >> 32) / (1 << 22);

	if (name->kind == EXPR_NAME && equation_is_constant(name->text))
		return str_is(name->text, "None") ? NAN : (double)str_is(name->text, "True");
	return point->adjust ? point->adjust(point->context, name, usual) : usual;
}

/* Conditions are 0 and 1, for which & and | are `and` and `or`. */
static double combine(double left, enum expr_op op, double right)
{
	struct expr_value result = {TYPE_FLOAT, .real = left};

	if (op == OP_AND || op == OP_BIT_AND)
		return left == 0 || isnan(left) ? left : right;
	if (op == OP_OR || op == OP_BIT_OR)
		return left == 0 ? right : left;
	return expr_value_calculate(&result, op, (struct expr_value){TYPE_FLOAT, .real = right})
		       ? NAN
		       : result.real;
}

static bool holds(double left, enum expr_op op, double right)
{
	switch (op) {
	case OP_LESS:
		return left < right;
	case OP_AT_MOST:
		return left <= right;
	case OP_GREATER:
		return left > right;
	case OP_AT_LEAST:
		return left >= right;
	default:
		return (left == right) == (op == OP_EQUAL || op == OP_IS || op == OP_IN);
	}
}

static double value_of_chain(const struct expr *chain, const struct sample_point *point)
{
	double left = value_at(chain->first, point);

	for (const struct expr *next = chain->first->next; next; next = next->next) {
		double right = value_at(next, point);

		if (chain->kind == EXPR_COMPARISON && !holds(left, next->op, right))
			return 0;
		left = chain->kind == EXPR_COMPARISON ? right : combine(left, next->op, right);
	}
	return chain->kind == EXPR_COMPARISON ? 1 : left;
}

static double value_of_conditional(const struct expr *branch, const struct sample_point *point)
{
	for (; branch->next; branch = branch->next->next) {
		double condition = value_at(branch->next, point);

		if (isnan(condition))
			return NAN;
		if (condition != 0)
			break;
	}
	return value_at(branch, point);
}

/* MIN or MAX of two. With a number as one of them, it only clamps the other. */
static double value_of_extreme(const struct expr *call, const struct sample_point *point)
{
	double first = value_at(call->first, point);
	double last = value_at(call->last, point);

	if ((call->first->kind == EXPR_NUMBER) != (call->last->kind == EXPR_NUMBER))
		return call->last->kind == EXPR_NUMBER ? first : last;
	if (isnan(first) || isnan(last))
		return NAN;
	return str_is(call->text, "MIN") ? fmin(first, last) : fmax(first, last);
}

static double value_of_call(const struct expr *call, const struct sample_point *point)
{
	static const char *const transparent[] = {"AVG",   "MIN",         "MAX",      "SUM",
						  "STD",   "MEDIAN",      "QUANTILE", "TO_INT",
						  "ROUND", "NOISE_CLAMP", NULL};

	if (!call->first || str_lookup(call->text, transparent) < 0)
		return NAN;
	if (call->first != call->last && (str_is(call->text, "MIN") || str_is(call->text, "MAX")))
		return value_of_extreme(call, point);
	return value_at(call->first, point);
}

static double value_of_prefix(const struct expr *prefix, const struct sample_point *point)
{
	double operand = value_at(prefix->first, point);

	if (prefix->kind == EXPR_NOT || str_is(prefix->text, "~"))
		return isnan(operand) ? operand : (double)(operand == 0);
	return str_is(prefix->text, "-") ? -operand : operand;
}

static double value_at(const struct expr *expr, const struct sample_point *point)
{
	switch (expr->kind) {
	case EXPR_NUMBER:
		return equation_number(expr);
	case EXPR_NAME:
		return value_of_name(expr, point);
	case EXPR_SUBSCRIPT:
		return expr->first->kind == EXPR_NAME ? value_of_name(expr, point) : NAN;
	case EXPR_CALL:
		return value_of_call(expr, point);
	case EXPR_CONDITIONAL:
		return value_of_conditional(expr->first, point);
	case EXPR_NOT:
	case EXPR_SIGN:
		return value_of_prefix(expr, point);
	case EXPR_STRING:
	case EXPR_LIST:
		return NAN;
	default:
		return value_of_chain(expr, point);
	}
}

struct samples samples_adjusted(const struct expr *tree, sample_adjuster *adjust, void *context)
{
	struct sample_point point = {0, adjust, context};
	struct samples samples;

	for (; point.number < SAMPLE_POINTS; point.number++)
		samples.at[point.number] = tree ? value_at(tree, &point) : NAN;
	return samples;
}

struct samples samples_of(const struct expr *tree)
{
	return samples_adjusted(tree, NULL, NULL);
}

struct samples samples_of_text(struct str equation)
{
	struct arena arena = {0};
	struct expr_fault fault;
	struct samples samples = samples_of(equation_parse(&arena, equation, &fault));

	arena_free(&arena);
	return samples;
}

bool samples_are_known(const struct samples *samples)
{
	for (unsigned point = 0; point < SAMPLE_POINTS; point++)
		if (isfinite(samples->at[point]))
			return true;
	return false;
}

static bool are_close(double a, double b)
{
	return fabs(a - b) <= TOLERANCE * fmax(fabs(a), fabs(b));
}

bool samples_differ(const struct samples *a, const struct samples *b, double *ratio)
{
	size_t compared = 0;
	bool differ = false;

	*ratio = NAN;
	for (unsigned point = 0; point < SAMPLE_POINTS; point++) {
		double here = a->at[point] / b->at[point];

		if (!isfinite(a->at[point]) || !isfinite(b->at[point]))
			continue;
		differ |= !are_close(a->at[point], b->at[point]);
		*ratio = isfinite(here) && (compared == 0 || are_close(*ratio, here)) ? here : NAN;
		compared++;
	}
	return differ;
}

void samples_describe_difference(struct buf *text, double ratio)
{
	if (isnan(ratio))
		buf_add_cstr(text, "this differs from ");
	else
		buf_printf(text, "this is %.7g times ", ratio);
}
