/* tsvget: the rows at or below matching paths. */
#ifndef CONFTSV_CMD_SELECT_H
#define CONFTSV_CMD_SELECT_H

#include "cmd/options.h"

struct select_options {
	bool invert, values, nul_separated;
};

/* Reads stdin. Reports its own trouble, and that nothing matched as a finding. */
void select_rows(const struct select_options *options, arg_list patterns);

#endif
