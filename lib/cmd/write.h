/* tsv2yaml: from rows to new YAML or JSON text. */
#ifndef CONFTSV_CMD_WRITE_H
#define CONFTSV_CMD_WRITE_H

#include "cmd/options.h"

struct write_options {
	bool json;
	const char *output;  /* NULL: stdout */
	const char *comment; /* NULL: none */
};

/* Reports its own trouble, after which it has written nothing. */
void write_documents(const struct write_options *options, arg_list operands);

#endif
