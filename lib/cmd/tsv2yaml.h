/* tsv2yaml: from rows to new YAML, JSON or TOML text. */
#ifndef CONFTSV_CMD_TSV2YAML_H
#define CONFTSV_CMD_TSV2YAML_H

#include "cli/options.h"

/* As on the command line. A text is NULL if its option was not given. */
struct tsv2yaml_options {
	bool json, toml;
	const char *indent, *version, *output, *comment;
};

/* Reports its own trouble, after which it has written nothing. */
void tsv2yaml_run(const struct tsv2yaml_options *options, arg_list operands);

#endif
