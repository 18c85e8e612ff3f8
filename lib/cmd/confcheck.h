/* confcheck: each document against a spec or a JSON Schema. */
#ifndef CONFTSV_CMD_CONFCHECK_H
#define CONFTSV_CMD_CONFCHECK_H

#include "cli/options.h"

struct confcheck_options {
	bool allow_unknown, quiet, is_schema, fills_defaults, for_github, lists_schemas;
	bool checks_formats, ignores_formats;
	arg_list schema_directories;
	const char *yaml_version, *toml_version;
};

/* Reports its own trouble and findings. */
void confcheck_run(const struct confcheck_options *options, arg_list operands);

#endif
