/* confcheck's command line, for its drivers with and without --auto. */
#ifndef CONFTSV_CMD_CONFCHECK_OPTIONS_H
#define CONFTSV_CMD_CONFCHECK_OPTIONS_H

#include "cli/options.h"

struct confcheck_options {
	bool allow_unknown, quiet, is_schema, fills_defaults, for_github, lists_schemas;
	bool checks_formats, ignores_formats;
	bool is_auto, allow_missing, verbose;
	arg_list schema_directories, catalogs;
	const char *yaml_version, *toml_version;
};

static inline bool confcheck_wants_toml_1_0(const struct confcheck_options *options)
{
	return options->toml_version && strcmp(options->toml_version, "1.0") == 0;
}

#endif
