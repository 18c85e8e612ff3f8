/* eqnorm: its input, which is rows or config files, and what it says at the end. */
#ifndef CONFTSV_CMD_EQNORM_H
#define CONFTSV_CMD_EQNORM_H

#include "base/mem.h"
#include "base/str.h"

struct eqnorm_options {
	arg_list under, keys, functions;
	const char *if_no_files;
	bool keep_order;
	bool check, diff, changed, lint, names, fix;
	bool verbose, count, allow_empty, follow_aliases;
};

/* Reports its own trouble and findings. */
void eqnorm_run(const struct eqnorm_options *options, arg_list operands);

#endif
