/* tsvdiff: reading both sides, pairing their files, and writing the differences. */
#ifndef CONFTSV_CMD_TSVDIFF_H
#define CONFTSV_CMD_TSVDIFF_H

#include <stdbool.h>

#include "base/mem.h"

struct tsvdiff_options {
	bool human, ordered, comments, new_files, git_driver;
	arg_list keys;
	const char *label; /* NULL: the report shows the files' own names */
};

/* Each operand is a file of rows, a config or a directory. Reports its own trouble and findings. */
void tsvdiff_run(const char *old, const char *new, const struct tsvdiff_options *options);

/* The same for the arguments that git gives to a diff driver. */
void tsvdiff_run_for_git(arg_list arguments, const struct tsvdiff_options *options);

#endif
