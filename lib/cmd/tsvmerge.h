/* tsvmerge: one document from a base, layers, the environment and the command line. */
#ifndef CONFTSV_CMD_TSVMERGE_H
#define CONFTSV_CMD_TSVMERGE_H

#include "cli/options.h"

struct tsvmerge_options {
	arg_list list_keys, prefixes, assignments;
	bool null_deletes, explain;
};

/* The first operand is the base. Reports its own trouble. */
void tsvmerge_run(const struct tsvmerge_options *options, arg_list operands);

#endif
