/* tsvedit: a script's edits, made in files, in a text from a pipe, or in rows. */
#ifndef CONFTSV_CMD_TSVEDIT_H
#define CONFTSV_CMD_TSVEDIT_H

#include "cli/operands.h"
#include "cli/transaction.h"

struct tsvedit_options {
	arg_list where;
	const char *from;
	bool optional, in_files, sorted;
	struct transaction_options writing;
};

/* For trouble before the input is read, which includes a bad option. NULL if files are edited. */
const struct error_forwarding *tsvedit_early_forwarding(char **argv);

/* Reports its own trouble, and a pattern that matches nothing as a finding. */
void tsvedit_run(const struct tsvedit_options *options, const struct operands *operands);

#endif
