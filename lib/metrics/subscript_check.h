/* Slips in sums such as HIT[0] + HIT[1] + ... + HIT[31], which are written by copy and paste. */
#ifndef CONFTSV_METRICS_SUBSCRIPT_CHECK_H
#define CONFTSV_METRICS_SUBSCRIPT_CHECK_H

#include "expr/expr.h"

/*
 * Looks for a sum in which nearly all of a counter's subscripts occur equally often, and the rest
 * do not. If there is one, it describes the first in `message` and returns true.
 */
bool subscripts_find_slip(const struct expr *tree, struct buf *message);

#endif
