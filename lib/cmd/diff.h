/* tsvdiff: reading both sides, pairing their files, and writing the differences. */
#ifndef CONFTSV_CMD_DIFF_H
#define CONFTSV_CMD_DIFF_H

#include <stdbool.h>

#include "base/mem.h"

struct diff_options {
	bool human, ordered, new_files;
	arg_list keys;
	const char *label; /* NULL: the report shows the files' own names */
};

/* Each operand is a file of rows, a config or a directory. Reports its own trouble and findings. */
void diff_run(const char *old, const char *new, const struct diff_options *options);

#endif
