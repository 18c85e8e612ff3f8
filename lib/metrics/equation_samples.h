/* Comparing equations by their values at a few fixed points. */
#ifndef CONFTSV_METRICS_EQUATION_SAMPLES_H
#define CONFTSV_METRICS_EQUATION_SAMPLES_H

#include "expr/expr.h"

enum { SAMPLE_POINTS = 4 };

/* NaN at a point where the equation has no value: it gives None, or calls an unknown function. */
struct samples {
	double at[SAMPLE_POINTS];
};

/*
 * At each point every name has a positive value that depends on the name alone. Aggregates, and
 * functions that round or clamp, count as their first argument. NULL has no value anywhere.
 */
struct samples samples_of(const struct expr *tree);

/* The same for text. If it is malformed, it has no value anywhere. */
struct samples samples_of_text(struct str equation);

/* Returns the value for a name, which may have subscripts, in place of its usual one. */
typedef double sample_adjuster(void *context, const struct expr *name, double usual);
struct samples samples_adjusted(const struct expr *tree, sample_adjuster *adjust, void *context);

/* A hash of a name with its subscripts. */
uint64_t samples_identify(const struct expr *name);

/* Whether it has a finite value at any point. */
bool samples_are_known(const struct samples *samples);

/*
 * Whether they are more than one part in a million apart at a point where both are finite. *ratio
 * is then a / b if that is the same at all such points, and otherwise NaN.
 */
bool samples_differ(const struct samples *a, const struct samples *b, double *ratio);

/* Adds "this is 2 times " or "this differs from ". A constant ratio shows which factor is wrong. */
void samples_describe_difference(struct buf *text, double ratio);

#endif
