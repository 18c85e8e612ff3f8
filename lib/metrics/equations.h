/* eqnorm: finding the equations among rows, and what each mode does with them. */
#ifndef CONFTSV_METRICS_EQUATIONS_H
#define CONFTSV_METRICS_EQUATIONS_H

#include "cmd/options.h"

struct equation_options {
	arg_list under, keys, functions;
	bool keep_order;
	bool check, diff, changed, lint, names;
	bool verbose, count, allow_empty;
};

/* Reports its own trouble and findings. */
void equations_run(const struct equation_options *options, arg_list operands);

#endif
