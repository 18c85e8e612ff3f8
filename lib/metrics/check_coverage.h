/*
 * What a run of the checks has covered. A baseline's entry without a finding is unneeded only if
 * the run could have made that finding: it had the files, and the options that the rule needs.
 */
#ifndef CONFTSV_METRICS_CHECK_COVERAGE_H
#define CONFTSV_METRICS_CHECK_COVERAGE_H

#include "metrics/architecture.h"
#include "metrics/finding_baseline.h"

struct check_coverage {
	struct architectures *architectures;
	arg_list operands;
	bool is_off[LINT_RULE_COUNT]; /* ignored, or without the option that it needs */
};

/* A baseline's `was_checked`, for a struct check_coverage, after all the rules have run. */
bool check_coverage_includes(void *context, const struct baseline_entry *entry);

#endif
