/* tsvpatch: from rows to files, all of them or none. Programs that make the rows themselves use
 * editor.h. */
#ifndef CONFTSV_CMD_TSVPATCH_H
#define CONFTSV_CMD_TSVPATCH_H

#include "cli/commit.h"

/* Reports its own trouble. */
void tsvpatch_run(struct patch_options *options, arg_list operands);

#endif
