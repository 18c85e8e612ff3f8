/*
 * A guard is reported only with an example of its failure. For each factor of a divisor, the
 * factor's counters are all set to 0, and then all to 1, which makes a difference vanish. If the
 * factor is then zero while the conditions around it still choose its branch, they do not protect
 * it. In `x / (a * b) if a != 0 else None`, the example is b = 0.
 *
 * Dispatch columns and most variables keep their usual values, since they are never zero. A
 * variable that is computed from counters seldom is, so it needs protection only where the guard
 * protects nothing else.
 */
#include "metrics/guard_check.h"

#include <math.h>

#include "metrics/equation.h"
#include "metrics/equation_samples.h"

/* Each try evaluates conditions anew, so a limit keeps the time linear in the equation's size. */
enum { MOST_TRIES = 256 };

/* A condition that must hold, or must fail, for a branch to be chosen. */
struct branch_condition {
	const struct expr *test;
	bool must_hold;
	const struct branch_condition *outer;
};

struct guard_search {
	const struct known_names *known_names;
	struct arena arena;
	struct table pinned; /* the counters that have `pinned_value`, by samples_identify */
	double pinned_value;
	unsigned tries;
	bool pins_counter; /* and not only variables */
	bool protects_some;
	const struct expr *unprotected, *unprotected_variable;
};

static double pin(void *context, const struct expr *name, double usual)
{
	const struct guard_search *search = context;
	uint64_t identity = samples_identify(name);

	return table_find(&search->pinned, STR_OF_BYTES(identity)) ? search->pinned_value : usual;
}

static void pin_counters(struct guard_search *search, const struct expr *expr)
{
	struct str name = equation_name(expr);
	bool is_counter = known_names_is_counter(search->known_names, name);

	if (is_counter || known_names_counters_of(search->known_names, name)) {
		uint64_t identity = samples_identify(expr);

		search->pins_counter |= is_counter;
		table_add_key(&search->pinned, &search->arena, STR_OF_BYTES(identity));
		return;
	}
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		pin_counters(search, operand);
}

static bool divides_by_zero(struct guard_search *search, const struct expr *factor,
			    const struct branch_condition *condition)
{
	for (; condition; condition = condition->outer) {
		double truth = samples_adjusted(condition->test, pin, search).at[0];

		if (isnan(truth) || (truth != 0) != condition->must_hold)
			return false;
	}
	return samples_adjusted(factor, pin, search).at[0] == 0;
}

static void try_divisor(struct guard_search *search, const struct expr *divisor,
			const struct branch_condition *conditions)
{
	while (divisor->kind == EXPR_SIGN || equation_is_aggregate(divisor))
		divisor = divisor->first;
	if (divisor->kind == EXPR_PRODUCT) {
		for (const struct expr *factor = divisor->first; factor; factor = factor->next)
			if (!equation_is_divisor(factor))
				try_divisor(search, factor, conditions);
		return;
	}
	if (search->unprotected || search->tries++ >= MOST_TRIES)
		return;
	search->pinned = (struct table){0};
	arena_reset(&search->arena);
	search->pins_counter = false;
	pin_counters(search, divisor);
	for (size_t value = 0; value <= 1 && value < search->pinned.count; value++) {
		search->pinned_value = (double)value;
		if (divides_by_zero(search, divisor, conditions)) {
			*(search->pins_counter ? &search->unprotected
					       : &search->unprotected_variable) = divisor;
			return;
		}
	}
	search->protects_some |= search->pinned.count > 0;
}

/* Whether the test, if it has that outcome, says of some counter's value that it is not zero. */
static bool rules_out_zero(const struct expr *test, bool holds)
{
	bool is_among_operands = false;

	if (test->kind == EXPR_COMPARISON)
		return (equation_is_zero(test->first) || equation_is_zero(test->last)) &&
		       holds != (test->last->op == OP_EQUAL || test->last->op == OP_AT_MOST ||
				 test->last->op == OP_AT_LEAST);
	if (test->kind == EXPR_NOT || (test->kind == EXPR_SIGN && str_is(test->text, "~")))
		return rules_out_zero(test->first, !holds);
	if (test->kind > EXPR_BIT_AND)
		return holds;
	for (const struct expr *operand = test->first; operand; operand = operand->next)
		is_among_operands |= rules_out_zero(operand, holds);
	return is_among_operands;
}

/* A guard may be the wrong way round, so that only a zero chooses the branch that divides. */
static bool is_guard(const struct expr *test, bool holds)
{
	return rules_out_zero(test, holds) ||
	       (rules_out_zero(test, !holds) && (samples_of(test).at[0] != 0) != holds);
}

static void search_in(struct guard_search *search, const struct expr *expr,
		      const struct branch_condition *conditions, bool is_guarded);

static void search_branches(struct guard_search *search, const struct expr *branch,
			    const struct branch_condition *outer, bool is_guarded)
{
	struct branch_condition own = {branch->next, true, outer};

	if (!own.test) {
		search_in(search, branch, outer, is_guarded);
	} else if (search->tries++ < MOST_TRIES) {
		search_in(search, branch, &own, is_guarded || is_guard(own.test, true));
		own.must_hold = false;
		search_branches(search, own.test->next, &own,
				is_guarded || is_guard(own.test, false));
	}
}

static void search_in(struct guard_search *search, const struct expr *expr,
		      const struct branch_condition *conditions, bool is_guarded)
{
	if (expr->kind == EXPR_CONDITIONAL) {
		search_branches(search, expr->first, conditions, is_guarded);
		return;
	}
	for (const struct expr *operand = expr->first; operand; operand = operand->next) {
		if (is_guarded && equation_is_divisor(operand))
			try_divisor(search, operand, conditions);
		search_in(search, operand, conditions, is_guarded);
	}
}

static bool is_none(const struct expr *expr)
{
	return expr->kind == EXPR_NAME && str_is(expr->text, "None");
}

static bool compares_with_none(const struct expr *expr, bool is_in_condition)
{
	for (const struct expr *operand = expr->first; operand; operand = operand->next) {
		if (is_in_condition && operand->op == OP_UNEQUAL &&
		    (is_none(operand) || is_none(operand->previous)))
			return true;
		if (compares_with_none(operand, is_in_condition || operand->op == OP_IF))
			return true;
	}
	return false;
}

void guard_check(const struct known_names *known_names, const struct expr *tree,
		 struct findings *findings, uint32_t line)
{
	struct guard_search search = {known_names};
	struct buf divisor = {0};

	if (compares_with_none(tree, false)) {
		findings_add(findings, LINT_GUARD, line,
			     "'!= None' holds for a counter of 0 too; compare with 0");
		return;
	}
	search_in(&search, tree, NULL, false);
	if (!search.unprotected && !search.protects_some)
		search.unprotected = search.unprotected_variable;
	if (search.unprotected) {
		expr_print(&(struct printer){.out = &divisor}, search.unprotected);
		findings_add(findings, LINT_GUARD, line,
			     "the condition does not keep the divisor '%.*s' from being 0",
			     STR_ARG(buf_str(&divisor)));
	}
	buf_free(&divisor);
	arena_free(&search.arena);
}
