/* Conditions that are meant to prevent a division by zero, as in `x / d if d != 0 else None`. */
#ifndef CONFTSV_METRICS_GUARD_CHECK_H
#define CONFTSV_METRICS_GUARD_CHECK_H

#include "expr/expr.h"
#include "metrics/known_names.h"

/* Reports the first guard of the equation that does not do its job. */
void guard_check(const struct known_names *known_names, const struct expr *tree,
		 struct findings *findings, uint32_t line);

#endif
