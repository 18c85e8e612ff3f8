/* descmerge: each metric's rst and unit, from its panel, the docs and the previous result. */
#ifndef CONFTSV_METRICS_MERGE_H
#define CONFTSV_METRICS_MERGE_H

#include "cmd/options.h"

struct merge_options {
	const char *docs, *pending, *previous, *sections;
	arg_list roles;
	bool replace, docs_patch, explain, validate, stale;
};

/* Reports its own trouble and findings. */
void merge_run(const struct merge_options *options, arg_list operands);

#endif
