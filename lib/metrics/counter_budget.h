/* Whether the counters that a set of metrics needs can be collected in one pass. */
#ifndef CONFTSV_METRICS_COUNTER_BUDGET_H
#define CONFTSV_METRICS_COUNTER_BUDGET_H

#include "metrics/known_names.h"

/* How many counters of each block fit into a pass, on each architecture. All zero is empty. */
struct counter_limits {
	struct arena arena;
	VEC(const struct node *) architectures; /* each has a gpu_arch and a perfmon_config */
};

/* Reads a file such as rocprofiler-compute's mi_gpu_spec.yaml. */
bool counter_limits_load(struct counter_limits *limits, const char *file, struct error *error);
bool counter_limits_cover(const struct counter_limits *limits, struct str architecture);
void counter_limits_free(struct counter_limits *limits);

/* The counters of one set. The caller sets the first three members, and zeroes the rest. */
struct counter_budget {
	const struct known_names *known_names;
	const struct counter_limits *limits;
	struct str architecture; /* a family has the lowest limits of its members */
	struct arena arena;
	struct table counters, blocks;
	VEC(struct block_use *) in_order;
};

void counter_budget_add(struct counter_budget *budget, const struct node *metric);

/* Reports each block that has too many, and empties the budget for the next set. */
void counter_budget_finish(struct counter_budget *budget, struct findings *findings, uint32_t line);

#endif
