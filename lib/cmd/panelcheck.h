/* panelcheck: runs the rules of lib/metrics over whole architectures. */
#ifndef CONFTSV_CMD_PANELCHECK_H
#define CONFTSV_CMD_PANELCHECK_H

#include "base/mem.h"
#include "base/str.h"

struct panelcheck_options {
	const char *sets, *limits, *baseline;
	arg_list counters, templates, same, under, names, ignored;
	bool renumber, update_baseline;
};

/* Reports its own trouble and findings. */
void panelcheck_run(const struct panelcheck_options *options, arg_list operands);

#endif
