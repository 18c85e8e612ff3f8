/* Evaluating an expression over a document. */
#ifndef CONFTSV_EXPR_EVALUATE_H
#define CONFTSV_EXPR_EVALUATE_H

#include "expr/value.h"

/* A name is a key of the root, and a.b is the key b of a. The caller sets all but the fault. */
struct evaluator {
	const struct node *root;
	struct arena *arena;
	enum yaml_version version;
	bool missing_is_none;
	const char *fault; /* why evaluate failed */
};

/*
 * A name without a value is false for `and`, `or` and `not`. Any other use of it fails, unless
 * missing_is_none is set, or another operand of an `and` or `or` decides the result anyway.
 */
bool evaluate(struct evaluator *evaluator, const struct expr *expr, struct expr_value *result);

/* None, True and False, and their YAML spellings. */
bool evaluate_is_constant(struct str name);

/* Whether the node of an expression is one that the grammar has but checks do not: &, | or ~. */
bool evaluate_is_bitwise(const struct expr *expr);

/* Whether the call is of len, min or max, with arguments that it can take. */
bool evaluate_knows_call(const struct expr *call);

/* The node that a name stands for, or NULL. */
const struct node *evaluate_look_up(const struct node *root, struct str name);

#endif
