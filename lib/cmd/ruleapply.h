/* ruleapply: overriding the fields of records by rules. */
#ifndef CONFTSV_CMD_RULEAPPLY_H
#define CONFTSV_CMD_RULEAPPLY_H

#include "cli/options.h"
#include "rule/rules.h"

struct ruleapply_options {
	arg_list dims[SIDE_TARGET + 1]; /* by enum rule_side */
	arg_list configs, records, where;
	const char *side, *name_field;
	bool changed, explain, strict;
};

/* Reports its own trouble and findings. */
void ruleapply_run(const struct ruleapply_options *options, arg_list operands);

#endif
