/* confcheck: each document against a spec or a JSON Schema. */
#ifndef CONFTSV_CMD_CONFCHECK_H
#define CONFTSV_CMD_CONFCHECK_H

#include "cmd/confcheck_options.h"

/* The first operand is the spec, unless `is_auto`. Reports its own trouble and findings. */
void confcheck_run(const struct confcheck_options *options, arg_list operands);

#endif
