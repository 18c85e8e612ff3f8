/* Which values are equations, and what an equation is made of. */
#ifndef CONFTSV_METRICS_EQUATION_H
#define CONFTSV_METRICS_EQUATION_H

#include "base/hash_table.h"
#include "expr/expr.h"
#include "query/match_path.h"
#include "row/row.h"

/* Where rows hold equations. Threads may share one that has been started. */
struct equation_scope {
	struct arena arena;
	VEC(struct str) keys; /* as segments without a mark */
	uint64_t key_lengths; /* a bit for each length, modulo 64, that a key has */
	selector_list under;
};

/* `keys` add to the usual ones. Takes over `under`; empty means below /Panel Config. */
void equation_scope_start(struct equation_scope *scope, arg_list keys, selector_list under);
void equation_scope_free(struct equation_scope *scope);

/* False for every row that is not data. */
bool equation_scope_holds(const struct equation_scope *scope, const struct row *row);

/* Whether the key, as a segment, is one that holds equations. */
bool equation_scope_has_key(const struct equation_scope *scope, struct str segment);

/* Whether trimmed text stands for no equation: it is empty, quoted, or a word such as N/A. */
bool equation_is_literal(struct str text);

/* As expr_parse, but a list may stand only after `in` or `not in`. */
struct expr *equation_parse(struct arena *arena, struct str text, struct expr_fault *fault);

/* Whether it is SUM, MIN, MAX or AVG of one argument. */
bool equation_is_aggregate(const struct expr *expr);

/* Whether the name is None, True or False. */
bool equation_is_constant(struct str name);

/* The counter or $variable that the node is, without any subscripts. Empty if it is neither. */
struct str equation_name(const struct expr *expr);

/* Whether the node is the right operand of /, // or %. */
static inline bool equation_is_divisor(const struct expr *expr)
{
	return expr->op >= OP_DIVIDE && expr->op <= OP_MODULO;
}

/* Whether it is the number 0, with any signs. */
bool equation_is_zero(const struct expr *expr);

/* The value of an EXPR_NUMBER, or NaN if it has too many digits. */
double equation_number(const struct expr *number);

/* Calls the handler once for each distinct counter and $variable, from left to right. */
void equation_each_name(struct expr *tree, struct arena *scratch,
			void (*handle)(void *context, struct str name), void *context);

/* A few characters of the text for a message, from the start of the word at `at`. */
struct str equation_excerpt(struct str text, size_t at);

#endif
