/* Evaluating an expression over a document. */
#ifndef CONFTSV_EXPR_EVALUATE_H
#define CONFTSV_EXPR_EVALUATE_H

#include "expr/datum.h"

struct evaluator {
	const struct node
		*root; /* a name is a key of it, a.b is the key b of a, and a missing one is None */
	struct arena *arena;
	const char *fault; /* why evaluate failed */
};

bool evaluate(struct evaluator *evaluator, const struct expr *expr, struct datum *result);

/* None, True and False, and their YAML spellings. */
bool evaluate_is_constant(struct str name);

/* Whether the call is of len, min or max, with arguments that it can take. */
bool evaluate_knows_call(const struct expr *call);

/* The node that a name stands for, or NULL. */
const struct node *evaluate_look_up(const struct node *root, struct str name);

#endif
