/* ruleapply: finding the records in each document, and overriding their fields. */
#ifndef CONFTSV_RULE_APPLY_H
#define CONFTSV_RULE_APPLY_H

#include "cmd/options.h"

struct apply_options {
	arg_list dims[3]; /* by enum side */
	arg_list configs, records;
	const char *side, *name_field;
	bool changed, explain, strict;
};

/* Reports its own trouble and findings. */
void rules_run(const struct apply_options *options, arg_list operands);

#endif
