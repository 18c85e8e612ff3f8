/* Whether a metric's unit is well formed, and fits what the metric computes. */
#ifndef CONFTSV_METRICS_UNIT_CHECK_H
#define CONFTSV_METRICS_UNIT_CHECK_H

#include "expr/expr.h"
#include "metrics/known_names.h"

/* Checks the unit's variables, and the form in which it uses $normUnit. */
void unit_check_form(const struct known_names *known_names, const struct node *unit,
		     struct findings *findings);

/* Reports a rate whose unit is none, or requests that are called bytes. */
void unit_check_value(const struct known_names *known_names, const struct node *unit,
		      const struct expr *value, struct findings *findings);

#endif
