/* tsvpatch: from rows to files, all of them or none. */
#ifndef CONFTSV_CMD_TSVPATCH_H
#define CONFTSV_CMD_TSVPATCH_H

#include "cli/transaction.h"

/* Reports its own trouble. */
void tsvpatch_run(const struct transaction_options *options, arg_list operands);

#endif
