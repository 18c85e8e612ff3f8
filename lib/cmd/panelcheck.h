/* panelcheck: runs the rules of lib/metrics over whole architectures. */
#ifndef CONFTSV_CMD_PANELCHECK_H
#define CONFTSV_CMD_PANELCHECK_H

#include "base/mem.h"
#include "base/str.h"

struct panelcheck_options {
	const char *counters, *sets, *template;
	arg_list names, ignored;
	bool renumber;
};

/* Reports its own trouble and findings. */
void panelcheck_run(const struct panelcheck_options *options, arg_list operands);

#endif
