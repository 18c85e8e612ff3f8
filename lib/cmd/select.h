/* tsvget: the rows at or below matching paths. */
#ifndef CONFTSV_CMD_SELECT_H
#define CONFTSV_CMD_SELECT_H

#include "cmd/operands.h"

struct select_options {
	arg_list where;
	bool invert, values, nul_separated, in_files;
};

/* Reports its own trouble, and that nothing matched as a finding. */
void select_run(const struct select_options *options, const struct operands *operands);

#endif
