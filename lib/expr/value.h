/* The values that expressions compute with, and Python's operators on them. */
#ifndef CONFTSV_EXPR_VALUE_H
#define CONFTSV_EXPR_VALUE_H

#include "expr/expr.h"
#include "model/scalar.h"
#include "model/tree.h"

/* `type` is null, bool, int, float, str, seq or map. */
struct datum {
	enum type type;
	int64_t integer; /* a bool's too */
	double real;
	struct str text;
	const struct node *node; /* a collection's */
	bool is_missing;         /* the null of a name that has no value */
};

#define DATUM_UNORDERED 2

/* These read a value of a row or a node. They return what is wrong, or NULL. */
const char *datum_read(struct datum *datum, enum type type, struct str text,
		       enum yaml_version version);
const char *datum_of_node(struct datum *datum, const struct node *node, enum yaml_version version);

/* Adds the datum to a sequence whose items are numbered from 0, and returns the new item. */
struct node *datum_append(struct datum datum, struct arena *arena, struct node *list);

bool datum_is_true(struct datum datum);
bool datum_equal(struct datum a, struct datum b);

/* Sets -1, 0, 1, or DATUM_UNORDERED for NaN. False unless both are numbers or both are strings. */
bool datum_order(struct datum a, struct datum b, int *order);

/* From OP_ADD to OP_POWER, on numbers. Returns what is wrong, or NULL. */
const char *datum_calculate(struct datum *left, enum expr_op op, struct datum right);

#endif
