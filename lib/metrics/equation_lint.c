#include "metrics/equation_lint.h"

#include "metrics/equation.h"
#include "metrics/equation_samples.h"
#include "metrics/subscript_check.h"

enum { AGGREGATE_AVG, AGGREGATE_MIN, AGGREGATE_MAX, AGGREGATE_SUM };

static const char *const statistics[] = {"avg", "min", "max", NULL};
static const char *const aggregates[] = {"AVG", "MIN", "MAX", "SUM", NULL};

/* The checks of one equation's parts. Each thing is reported once. */
struct part_check {
	struct linter *linter;
	uint32_t line;
	struct arena arena;
	struct table reported_functions;
	bool divides_by_zero;
};

struct function {
	const char *name;
	size_t fewest, most; /* arguments */
};

static const struct function *find_function(const struct linter *linter, struct str name)
{
	static const struct function own = {"", 0, SIZE_MAX};
	static const struct function usual[] = {
		{"AVG", 1, 1},      {"MIN", 1, 2},    {"MAX", 1, 2},    {"SUM", 1, 1},
		{"STD", 1, 1},      {"MEDIAN", 1, 1}, {"ROUND", 2, 2},  {"TO_INT", 1, 1},
		{"QUANTILE", 2, 2}, {"MOD", 2, 2},    {"CONCAT", 2, 2}, {"NOISE_CLAMP", 2, 2},
	};

	for (size_t i = 0; i < linter->functions.count; i++)
		if (str_is(name, linter->functions.at[i]))
			return &own;
	for (size_t i = 0; i < COUNT_OF(usual); i++)
		if (str_is(name, usual[i].name))
			return &usual[i];
	return NULL;
}

static void check_call(struct part_check *check, struct expr *call)
{
	const struct function *function = find_function(check->linter, call->text);
	struct findings *findings = check->linter->findings;
	size_t count = 0;

	for (const struct expr *argument = call->first; argument; argument = argument->next)
		count++;
	if ((function && count >= function->fewest && count <= function->most) ||
	    table_add(&check->reported_functions, &check->arena, &call->text))
		return;
	if (!function)
		findings_add(findings, LINT_FUNCTION, check->line, "unknown function %.*s",
			     STR_ARG(call->text));
	else
		findings_add(findings, LINT_FUNCTION, check->line, "%s takes %s%s, not %zu",
			     function->name, function->fewest < function->most ? "1 or " : "",
			     function->most == 1 ? "1 argument" : "2 arguments", count);
}

static void check_parts(struct part_check *check, struct expr *expr)
{
	if (expr->kind == EXPR_CALL)
		check_call(check, expr);
	if (equation_is_divisor(expr) && !check->divides_by_zero && equation_is_zero(expr)) {
		check->divides_by_zero = true;
		findings_add(check->linter->findings, LINT_ZERO, check->line, "division by zero");
	}
	for (struct expr *operand = expr->first; operand; operand = operand->next)
		check_parts(check, operand);
}

/* The aggregates of an equation that lie in no other one, and in no condition. */
struct outer_aggregates {
	const struct expr *last;
	bool is_inverted; /* the equation falls as the last one rises */
	size_t count, sums, divisors;
};

static bool is_negated(const struct expr *expr)
{
	return expr->kind == EXPR_SIGN && str_is(expr->text, "-");
}

static bool has_negative_factor(const struct expr *expr)
{
	bool is_negative = false;

	if (expr->kind == EXPR_PRODUCT)
		for (const struct expr *factor = expr->first; factor; factor = factor->next)
			is_negative ^= is_negated(factor);
	return is_negative;
}

static void find_outer(const struct expr *expr, bool is_inverted, bool is_divisor,
		       struct outer_aggregates *outer)
{
	if (equation_is_aggregate(expr)) {
		outer->last = expr;
		outer->is_inverted = is_inverted;
		outer->count++;
		outer->sums += str_is(expr->text, "SUM");
		outer->divisors += is_divisor;
		return;
	}
	is_inverted ^= is_negated(expr) ^ has_negative_factor(expr);
	for (const struct expr *operand = expr->first; operand; operand = operand->next) {
		bool divides = operand->op == OP_DIVIDE || operand->op == OP_FLOOR_DIVIDE;
		/* A factor's own sign has just been counted, and its call counts it again. */
		bool inverts = (divides || operand->op == OP_SUBTRACT) ^
			       (expr->kind == EXPR_PRODUCT && is_negated(operand));

		if (operand->op != OP_IF)
			find_outer(operand, is_inverted ^ inverts, is_divisor ^ divides, outer);
	}
}

/* Constant factors come first, so that MAX(a) * 100 has the body of 100 * MIN(a). */
static struct str print_body(struct linter *linter, const struct expr *tree,
			     const struct expr *outer)
{
	struct printer printer = {.out = &linter->body, .unnamed = outer};
	bool is_scaled = outer && tree->kind == EXPR_PRODUCT && tree->first == outer;

	for (const struct expr *factor = tree->first; is_scaled && (factor = factor->next);)
		is_scaled = factor->op == OP_MULTIPLY && factor->kind == EXPR_NUMBER;
	linter->body.len = 0;
	for (const struct expr *factor = tree->last; is_scaled && factor != outer;
	     factor = factor->previous) {
		buf_add(&linter->body, factor->text);
		buf_add(&linter->body, STR(" * "));
	}
	expr_print(&printer, is_scaled ? outer : tree);
	return buf_str(&linter->body);
}

/* An avg, min or max that has one outer aggregate, or is a ratio of sums. */
struct statistic {
	int key;       /* an index in statistics */
	int aggregate; /* what it amounts to: 1 - MAX(x) is a MIN, and SUM(x) / SUM(y) an AVG */
	bool is_inverted, is_ratio;
	struct str body;
	uint32_t line;
};

static int invert(int aggregate)
{
	if (aggregate == AGGREGATE_MIN)
		return AGGREGATE_MAX;
	return aggregate == AGGREGATE_MAX ? AGGREGATE_MIN : aggregate;
}

/* False if no one aggregate gives the equation its meaning, as in MAX(a) / MIN(b). */
static bool read_statistic(struct linter *linter, const struct expr *tree, struct statistic *own)
{
	struct outer_aggregates outer = {0};

	find_outer(tree, false, false, &outer);
	own->is_ratio = outer.sums == outer.count && outer.divisors && outer.divisors < outer.count;
	if (!own->is_ratio && (outer.count != 1 || (outer.sums && outer.divisors)))
		return false;
	own->aggregate = own->is_ratio ? AGGREGATE_AVG : str_lookup(outer.last->text, aggregates);
	own->is_inverted = outer.is_inverted && invert(own->aggregate) != own->aggregate;
	if (own->is_inverted)
		own->aggregate = invert(own->aggregate);
	own->body = print_body(linter, tree, own->is_ratio ? NULL : outer.last);
	return true;
}

/* Bodies that have no value, as with an unknown function, can only be compared as text. */
static bool has_same_body(const struct statistic *own, const struct siblings *siblings)
{
	struct samples here;
	struct samples there;
	double ratio;

	if (siblings->body.len == 0 || str_equal(siblings->body, own->body))
		return true;
	here = samples_of_text(own->body);
	there = samples_of_text(siblings->body);
	if (samples_are_known(&here) && samples_are_known(&there))
		return !samples_differ(&here, &there, &ratio);
	return own->is_ratio != siblings->is_ratio;
}

/*
 * An avg that is computed with SUM may be intended, so users can turn LINT_AGGREGATE off. An exact
 * copy of a sibling's equation is never intended, and is reported as LINT_SIBLINGS instead.
 */
static void check_aggregate(struct findings *findings, const struct statistic *own, bool is_copy)
{
	int written = own->is_inverted ? invert(own->aggregate) : own->aggregate;
	int wanted = own->is_inverted ? invert(own->key) : own->key;

	if (written != wanted)
		findings_add(findings, is_copy ? LINT_SIBLINGS : LINT_AGGREGATE, own->line,
			     "%s is computed with %s, not %s%s", statistics[own->key],
			     own->is_ratio ? "a ratio of sums" : aggregates[written],
			     aggregates[wanted],
			     wanted != own->key ? ", which a minus or a division calls for" : "");
}

static void report_other_body(struct findings *findings, const struct statistic *own,
			      const struct siblings *siblings)
{
	size_t same = own->is_ratio == siblings->is_ratio
			      ? str_common_prefix(own->body, siblings->body)
			      : 0;

	findings_add(findings, LINT_SIBLINGS, own->line,
		     "the body differs: %s has '%.*s' where %s on line %u has '%.*s'",
		     statistics[own->key], STR_ARG(equation_excerpt(own->body, same)),
		     statistics[siblings->statistic], siblings->line,
		     STR_ARG(equation_excerpt(siblings->body, same)));
}

static void check_body(struct findings *findings, const struct statistic *own,
		       struct siblings *siblings, bool is_same)
{
	if (siblings->body.len == 0) {
		siblings->is_ratio = own->is_ratio;
		siblings->body = arena_copy(siblings->arena, own->body);
		siblings->line = own->line;
		siblings->statistic = own->key;
	}
	if (is_same) {
		siblings->aggregates |= 1U << own->aggregate;
	} else if (!siblings->reported) {
		siblings->reported = true;
		report_other_body(findings, own, siblings);
	}
}

static bool check_subscripts(struct findings *findings, const struct expr *tree, uint32_t line)
{
	if (!subscripts_find_slip(tree, findings_begin(findings)))
		return false;
	findings_end(findings, LINT_INDEX, line);
	return true;
}

bool lint_has_siblings(struct str key)
{
	return str_lookup(key, statistics) >= 0;
}

bool lint_equation(struct linter *linter, struct expr *tree, struct str key, uint32_t line,
		   struct siblings *siblings)
{
	struct part_check parts = {.linter = linter, .line = line};
	struct statistic own = {.key = str_lookup(key, statistics), .line = line};
	bool has_slip;
	bool is_same;

	check_parts(&parts, tree);
	arena_free(&parts.arena);
	has_slip = check_subscripts(linter->findings, tree, line);
	if (own.key < 0 || !read_statistic(linter, tree, &own))
		return !has_slip;
	is_same = has_same_body(&own, siblings);
	check_aggregate(linter->findings, &own,
			is_same && siblings->aggregates & 1U << own.aggregate);
	/* An equation that already has a finding is not compared with its siblings. */
	if (!has_slip)
		check_body(linter->findings, &own, siblings, is_same);
	return !has_slip;
}

void linter_free(struct linter *linter)
{
	buf_free(&linter->body);
}
