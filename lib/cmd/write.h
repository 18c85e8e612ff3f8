/* tsv2yaml: from rows to new YAML, JSON or TOML text. */
#ifndef CONFTSV_CMD_WRITE_H
#define CONFTSV_CMD_WRITE_H

#include "cmd/options.h"

/* As on the command line. A text is NULL if its option was not given. */
struct write_options {
	bool json, toml;
	const char *indent, *version, *output, *comment;
};

/* Reports its own trouble, after which it has written nothing. */
void write_documents(const struct write_options *options, arg_list operands);

#endif
