#include "metrics/equation_lint.h"

#include "metrics/equation.h"
#include "metrics/subscript_check.h"

static const char *const statistics[] = {"avg", "min", "max", NULL};
static const char *const aggregates[] = {"AVG", "MIN", "MAX", "SUM", NULL};

/* The checks of one equation's parts. Each thing is reported once. */
struct part_check {
	struct linter *linter;
	uint32_t line;
	struct arena arena;
	struct table unknown_functions;
	bool divides_by_zero;
};

static bool is_known_function(const struct linter *linter, struct str name)
{
	static const char *const known[] = {"AVG",    "MIN",         "MAX",    "SUM",      "STD",
					    "MEDIAN", "ROUND",       "TO_INT", "QUANTILE", "MOD",
					    "CONCAT", "NOISE_CLAMP", NULL};

	for (size_t i = 0; i < linter->functions.count; i++)
		if (str_is(name, linter->functions.at[i]))
			return true;
	return str_lookup(name, known) >= 0;
}

static bool is_zero(const struct expr *expr)
{
	while (expr->kind == EXPR_SIGN && !str_is(expr->text, "~"))
		expr = expr->first;
	return expr->kind == EXPR_NUMBER && equation_number(expr) == 0;
}

static void check_parts(struct part_check *check, struct expr *expr)
{
	struct findings *findings = check->linter->findings;

	if (expr->kind == EXPR_CALL && !is_known_function(check->linter, expr->text) &&
	    !table_add(&check->unknown_functions, &check->arena, &expr->text))
		findings_add(findings, LINT_FUNCTION, check->line, "unknown function %.*s",
			     STR_ARG(expr->text));
	if (expr->op >= OP_DIVIDE && expr->op <= OP_MODULO && !check->divides_by_zero &&
	    is_zero(expr)) {
		check->divides_by_zero = true;
		findings_add(findings, LINT_ZERO, check->line, "division by zero");
	}
	for (struct expr *operand = expr->first; operand; operand = operand->next)
		check_parts(check, operand);
}

/*
 * Finds the aggregate that gives the equation its meaning: the only one, under constant factors or
 * ROUND. Returns 1 if there is such a one. A ratio such as MAX(a) / MIN(b) has none.
 */
static size_t find_outer(const struct expr *expr, const struct expr **outer)
{
	size_t count = 0;

	if (equation_is_aggregate(expr)) {
		*outer = expr;
		return expr->op == OP_DIVIDE || expr->op == OP_SUBTRACT ? 2 : 1;
	}
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (operand->op != OP_IF)
			count += find_outer(operand, outer);
	return count;
}

/* Constant factors come first, so that MAX(a) * 100 has the body of 100 * MIN(a). */
static struct str print_body(struct linter *linter, const struct expr *tree,
			     const struct expr *outer)
{
	struct printer printer = {.out = &linter->body, .unnamed = outer};
	bool is_scaled = tree->kind == EXPR_PRODUCT && tree->first == outer;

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

/* An avg, min or max that has one outer aggregate. */
struct statistic {
	int key, aggregate; /* indexes in statistics and aggregates */
	struct str body;
	uint32_t line;
};

/*
 * An avg that is computed with SUM may be intended, so users can turn LINT_AGGREGATE off. An exact
 * copy of a sibling's equation is never intended, and is reported as LINT_SIBLINGS instead.
 */
static void check_aggregate(struct findings *findings, const struct statistic *own,
			    const struct siblings *siblings)
{
	bool is_copy =
		siblings->aggregates & 1U << own->aggregate && str_equal(siblings->body, own->body);

	if (own->aggregate != own->key)
		findings_add(findings, is_copy ? LINT_SIBLINGS : LINT_AGGREGATE, own->line,
			     "%s is computed with %s, not %s", statistics[own->key],
			     aggregates[own->aggregate], aggregates[own->key]);
}

static void report_other_body(struct findings *findings, const struct statistic *own,
			      const struct siblings *siblings)
{
	size_t same = 0;

	while (same < own->body.len && own->body.ptr[same] == str_at(siblings->body, same))
		same++;
	findings_add(findings, LINT_SIBLINGS, own->line,
		     "the body differs: %s has '%.*s' where %s on line %u has '%.*s'",
		     statistics[own->key], STR_ARG(equation_excerpt(own->body, same)),
		     statistics[siblings->statistic], siblings->line,
		     STR_ARG(equation_excerpt(siblings->body, same)));
}

static void check_body(struct findings *findings, const struct statistic *own,
		       struct siblings *siblings)
{
	if (siblings->body.len == 0) {
		siblings->body = arena_copy(siblings->arena, own->body);
		siblings->line = own->line;
		siblings->statistic = own->key;
	}
	if (str_equal(siblings->body, own->body)) {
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

void lint_equation(struct linter *linter, struct expr *tree, struct str key, uint32_t line,
		   struct siblings *siblings)
{
	struct part_check parts = {.linter = linter, .line = line};
	struct statistic own = {.key = str_lookup(key, statistics), .line = line};
	const struct expr *outer = NULL;
	bool has_slip;

	check_parts(&parts, tree);
	arena_free(&parts.arena);
	has_slip = check_subscripts(linter->findings, tree, line);
	if (own.key < 0 || find_outer(tree, &outer) != 1 || !outer)
		return;
	own.aggregate = str_lookup(outer->text, aggregates);
	own.body = print_body(linter, tree, outer);
	check_aggregate(linter->findings, &own, siblings);
	/* An equation that already has a finding is not compared with its siblings. */
	if (!has_slip)
		check_body(linter->findings, &own, siblings);
}

void linter_free(struct linter *linter)
{
	buf_free(&linter->body);
}
