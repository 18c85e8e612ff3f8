/* The rules for one metric: its columns, its unit, its equations and its peak. */
#ifndef CONFTSV_METRICS_METRIC_CHECK_H
#define CONFTSV_METRICS_METRIC_CHECK_H

#include "metrics/architecture.h"
#include "metrics/equation.h"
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

/* What a table's header asks of its metrics. */
struct table_header {
	const struct node *name_column; /* the header's `metric`; NULL: columns are not checked */
	bool allows_unit;               /* although the header lacks one */
};

/* `metric` is any entry of a table's `metric`. It leaves the findings' subject empty. */
void metric_check(struct metric_checker *checker, struct architecture *architecture,
		  struct table_header header, const struct node *metric);

/*
 * For a document that is no panel: takes each mapping that has equations in the scope as a metric,
 * and checks those equations and its unit. Returns whether there was any.
 */
bool metric_check_layout(struct metric_checker *checker, struct architecture *architecture,
			 const struct equation_scope *scope, const struct node *root);

/* The equation that a column of a panel's metric holds, or empty text. */
struct str metric_equation(const struct known_names *known_names, const struct node *column);

#endif
