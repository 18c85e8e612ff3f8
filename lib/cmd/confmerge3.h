/* The driver of confmerge3. */
#ifndef CONFTSV_CMD_CONFMERGE3_H
#define CONFTSV_CMD_CONFMERGE3_H

#include <stdbool.h>

#include "base/mem.h"

struct confmerge3_options {
	bool to_stdout;
	const char *label, *marker_size; /* may be NULL */
	arg_list keys;
};

/* The names are those of ours, the base and theirs. */
void confmerge3_run(const char *const *names, const struct confmerge3_options *options);

#endif
