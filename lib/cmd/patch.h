/* tsvpatch: from rows to files, all of them or none. */
#ifndef CONFTSV_CMD_PATCH_H
#define CONFTSV_CMD_PATCH_H

#include "cmd/options.h"
#include "edit/change.h"

struct patch_options {
	struct change_options change;
	bool diff, verbose;
};

/* Reports its own trouble. */
void patch_run(const struct patch_options *options, arg_list operands);

#endif
