/* Likely mistakes in equations that parse: the rules that eqnorm --lint and panelcheck share. */
#ifndef CONFTSV_METRICS_EQUATION_LINT_H
#define CONFTSV_METRICS_EQUATION_LINT_H

#include "base/mem.h"
#include "expr/expr.h"
#include "metrics/finding.h"

/* What a metric's avg, min and max have shown so far. The caller sets the arena. */
struct siblings {
	struct arena *arena;
	struct str body; /* of the first one, without its aggregate's name; empty before that */
	uint32_t line;
	int statistic;
	unsigned aggregates; /* a bit for each aggregate that has been used with this body */
	bool is_ratio;       /* the first one is a ratio of sums */
	bool reported;
};

/* The caller sets the findings and any functions beyond the usual ones; the rest starts as zero. */
struct linter {
	struct findings *findings;
	arg_list functions;
	struct buf body;
};

/* Whether the key is avg, min or max. */
bool lint_has_siblings(struct str key);

/*
 * Checks the normalized equation under `key`. `siblings` is the same for all equations of a
 * metric, and may be NULL unless lint_has_siblings(key). Returns false if a sum has a mistyped
 * subscript, of which further findings would only be echoes.
 */
bool lint_equation(struct linter *linter, struct expr *tree, struct str key, uint32_t line,
		   struct siblings *siblings);

void linter_free(struct linter *linter);

#endif
