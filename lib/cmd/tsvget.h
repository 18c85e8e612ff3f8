/* tsvget: the rows at or below matching paths, or each match as fields, JSON or text. */
#ifndef CONFTSV_CMD_TSVGET_H
#define CONFTSV_CMD_TSVGET_H

#include "cli/operands.h"

struct tsvget_options {
	arg_list where, fields;
	const char *version; /* of YAML, or NULL */
	bool invert, values, nul_separated, in_files;
	bool header, json, text;
};

/* Reports its own trouble, and that nothing matched as a finding. */
void tsvget_run(const struct tsvget_options *options, const struct operands *operands);

#endif
