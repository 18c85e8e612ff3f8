/* The rules for one metric: its columns, its unit, its equations and its peak. */
#ifndef CONFTSV_METRICS_METRIC_CHECK_H
#define CONFTSV_METRICS_METRIC_CHECK_H

#include "metrics/architecture.h"
#include "metrics/equation_lint.h"
#include "metrics/equation_normalize.h"
#include "metrics/known_names.h"

/* It keeps its memory from one metric to the next. */
struct metric_checker {
	const struct known_names *known_names;
	struct findings *findings;
	struct linter linter;
	struct normalizer normalizer;
	struct arena scratch;
	struct buf subject;
};

void metric_checker_start(struct metric_checker *checker, const struct known_names *known_names,
			  struct findings *findings);
void metric_checker_free(struct metric_checker *checker);

/*
 * `metric` is any entry of a table's `metric`. `name_column` is the `metric` of the table's
 * header; without one, the columns are not checked. It leaves the findings' subject empty.
 */
void metric_check(struct metric_checker *checker, struct architecture *architecture,
		  const struct node *name_column, const struct node *metric);

#endif
