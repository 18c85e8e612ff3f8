/* tsvmerge: a config from a base, layers, the environment and the command line. */
#ifndef CONFTSV_CMD_TSVMERGE_H
#define CONFTSV_CMD_TSVMERGE_H

#include "cli/options.h"

struct tsvmerge_options {
	arg_list list_keys, document_keys, prefixes;
	arg_list assignments; /* pairs of an option's name, such as set:str, and its argument */
	bool null_deletes, explain;
};

/* The first operand is the base. Reports its own trouble. */
void tsvmerge_run(const struct tsvmerge_options *options, arg_list operands);

#endif
