/* confcheck: each document against a spec or a JSON Schema. */
#ifndef CONFTSV_CMD_CHECK_H
#define CONFTSV_CMD_CHECK_H

#include "cmd/options.h"

struct check_options {
	bool allow_unknown, quiet, is_schema, fills_defaults;
	arg_list schema_directories;
	const char *yaml_version;
};

/* Reports its own trouble and findings. */
void check_run(const struct check_options *options, const char *spec_name, arg_list operands);

#endif
