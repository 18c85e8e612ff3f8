/* ruleapply: overriding the fields of records by rules. */
#ifndef CONFTSV_CMD_OVERRIDE_H
#define CONFTSV_CMD_OVERRIDE_H

#include "cmd/options.h"
#include "rule/rules.h"

struct override_options {
	arg_list dims[SIDE_TARGET + 1]; /* by enum rule_side */
	arg_list configs, records, where;
	const char *side, *name_field;
	bool changed, explain, strict;
};

/* Reports its own trouble and findings. */
void override_run(const struct override_options *options, arg_list operands);

#endif
