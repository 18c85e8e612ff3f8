/* Architectures that are meant to compute their metrics alike. */
#ifndef CONFTSV_METRICS_COMPARE_ARCHITECTURES_H
#define CONFTSV_METRICS_COMPARE_ARCHITECTURES_H

#include "metrics/architecture.h"
#include "metrics/known_names.h"

/* They must keep their metrics. */
typedef VEC(struct architecture *) architecture_group;

/*
 * Compares the metrics that have the same table and name, by value. Each one that differs from
 * what most of the group has, or in a tie from the earliest, is reported once.
 */
void compare_architectures(const architecture_group *group, const struct known_names *known_names,
			   struct findings *findings);

#endif
