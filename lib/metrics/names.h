/* The counters and $variables that an equation uses. */
#ifndef CONFTSV_METRICS_NAMES_H
#define CONFTSV_METRICS_NAMES_H

#include "expr/expr.h"
#include "row/row.h"

/* Writes the row once for each distinct name, with the name as its value. */
void names_write(const struct row *row, struct expr *tree, struct arena *scratch);

#endif
