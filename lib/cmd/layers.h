/* tsvmerge: one document from a base, layers, the environment and the command line. */
#ifndef CONFTSV_CMD_LAYERS_H
#define CONFTSV_CMD_LAYERS_H

#include "cmd/options.h"

struct layers_options {
	arg_list list_keys, prefixes, assignments;
	bool null_deletes, explain;
};

/* The first operand is the base. Reports its own trouble. */
void layers_run(const struct layers_options *options, arg_list operands);

#endif
