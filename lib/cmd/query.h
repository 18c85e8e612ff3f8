/* enumq: questions to a spec. */
#ifndef CONFTSV_CMD_QUERY_H
#define CONFTSV_CMD_QUERY_H

#include "cmd/options.h"

struct query_options {
	const char *spec;  /* NULL: its rows come on stdin */
	const char *match; /* for the options command */
};

/* The first operand is the command. Reports its own trouble and findings. */
void query_run(const struct query_options *options, arg_list operands);

#endif
