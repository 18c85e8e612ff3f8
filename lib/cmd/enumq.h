/* enumq: questions to a spec. */
#ifndef CONFTSV_CMD_ENUMQ_H
#define CONFTSV_CMD_ENUMQ_H

#include "cli/options.h"

struct enumq_options {
	const char *spec;  /* NULL: its rows come on stdin */
	const char *match; /* for the options command */
};

/* The first operand is the command. Reports its own trouble and findings. */
void enumq_run(const struct enumq_options *options, arg_list operands);

#endif
