/* Mistakes in equations that parse. */
#ifndef CONFTSV_METRICS_LINT_H
#define CONFTSV_METRICS_LINT_H

#include "base/table.h"
#include "cmd/options.h"
#include "expr/expr.h"
#include "row/row.h"

/* The metrics seen lately, each with the first of its avg, min and max. */
struct generation {
	struct arena arena;
	struct table metrics;
	size_t bytes;
};

/* The caller sets `functions`, names beyond the usual ones; the rest starts as zero. */
struct linter {
	arg_list functions;
	struct generation recent, older;
	struct buf key, body, message, reported;
	size_t findings;
};

/* Prints the findings for one normalized equation, and returns how many there are. */
size_t lint_equation(struct linter *linter, const struct row *row, const struct expr *tree);
void linter_free(struct linter *linter);

#endif
