/* The values that expressions compute with, and Python's operators on them. */
#ifndef CONFTSV_EXPR_VALUE_H
#define CONFTSV_EXPR_VALUE_H

#include "expr/expr.h"
#include "model/scalar.h"
#include "model/tree.h"

/* `type` is null, bool, int, float, str, seq or map. */
struct expr_value {
	enum type type;
	int64_t integer; /* a bool's too */
	double real;
	struct str text;
	const struct node *node; /* a collection's */
	bool is_missing;         /* the null of a name that has no value */
};

#define EXPR_UNORDERED 2

/* These read a value of a row or a node. They return what is wrong, or NULL. */
const char *expr_value_read(struct expr_value *value, enum type type, struct str text,
			    enum yaml_version version);
const char *expr_value_of_node(struct expr_value *value, const struct node *node,
			       enum yaml_version version);

/* Adds the value to a sequence whose items are numbered from 0, and returns the new item. */
struct node *expr_value_append(struct expr_value value, struct arena *arena, struct node *list);

bool expr_value_is_true(struct expr_value value);
bool expr_value_equal(struct expr_value a, struct expr_value b);

/* Sets -1, 0, 1, or DATUM_UNORDERED for NaN. False unless both are numbers or both are strings. */
bool expr_value_order(struct expr_value a, struct expr_value b, int *order);

/* From OP_ADD to OP_POWER, on numbers. Returns what is wrong, or NULL. */
const char *expr_value_calculate(struct expr_value *left, enum expr_op op, struct expr_value right);

#endif
