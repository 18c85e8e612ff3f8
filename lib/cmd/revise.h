/* tsvedit: a script's edits, made in files or written as rows. */
#ifndef CONFTSV_CMD_REVISE_H
#define CONFTSV_CMD_REVISE_H

#include "cmd/commit.h"
#include "cmd/operands.h"

struct revise_options {
	arg_list where;
	bool optional, in_files;
	struct patch_options patch;
};

/* Reports its own trouble, and a pattern that matches nothing as a finding. */
void revise_run(const struct revise_options *options, const struct operands *operands);

#endif
