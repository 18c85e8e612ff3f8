/* An equation's normal form: printed anew, with constants taken out of aggregates. */
#ifndef CONFTSV_METRICS_EQUATION_NORMALIZE_H
#define CONFTSV_METRICS_EQUATION_NORMALIZE_H

#include "expr/expr.h"

/* The caller may set keep_order; the rest starts as zero and is reused. */
struct normalizer {
	bool keep_order;
	struct buf text;   /* the result */
	struct expr *tree; /* of the result; it may point into the input */
	struct expr_fault fault;
	struct arena arena;
	struct buf earlier;
};

/* Normalizing the result again changes nothing. False, with the fault set, if malformed. */
bool normalize(struct normalizer *normalizer, struct str equation);
void normalizer_free(struct normalizer *normalizer);

#endif
