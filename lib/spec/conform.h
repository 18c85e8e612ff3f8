/* confcheck: each document against a spec, and the effective config as rows. */
#ifndef CONFTSV_SPEC_CONFORM_H
#define CONFTSV_SPEC_CONFORM_H

#include "cmd/options.h"

struct conform_options {
	bool allow_unknown, quiet;
};

/* Reports its own trouble and findings. */
void conform_run(const struct conform_options *options, const char *spec_name, arg_list operands);

#endif
