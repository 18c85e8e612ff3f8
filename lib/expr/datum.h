/* The values that expressions compute with, and Python's operators on them. */
#ifndef CONFTSV_EXPR_DATUM_H
#define CONFTSV_EXPR_DATUM_H

#include "expr/expr.h"
#include "model/tree.h"

/* `type` is null, bool, int, float, str, seq or map. */
struct datum {
	enum type type;
	int64_t integer; /* a bool's too */
	double real;
	struct str text;
	const struct node *node; /* a collection's */
};

#define DATUM_UNORDERED 2

/* Reads text as a bool, int or float, in any spelling that YAML 1.1 or 1.2 has but base 60. */
bool datum_read(struct datum *datum, enum type type, struct str text);

/* False for a number past 64 bits. A bare value is read as YAML 1.2 reads it. */
bool datum_of_node(struct datum *datum, const struct node *node);

bool datum_is_true(struct datum datum);
bool datum_equal(struct datum a, struct datum b);

/* Sets -1, 0, 1, or DATUM_UNORDERED for NaN. False unless both are numbers or both are strings. */
bool datum_order(struct datum a, struct datum b, int *order);

/* From OP_ADD to OP_POWER, on numbers. Returns what is wrong, or NULL. */
const char *datum_calculate(struct datum *left, enum expr_op op, struct datum right);

#endif
