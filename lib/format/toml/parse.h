/* The grammar of TOML 1.1, and its rules on what may be defined where. */
#ifndef CONFTSV_FORMAT_TOML_PARSE_H
#define CONFTSV_FORMAT_TOML_PARSE_H

#include "format/toml/outline.h"

/* Fills an empty outline, which points into the text. The caller frees it, after a failure too. */
bool toml_parse(struct toml_outline *outline, struct str name, struct str text,
		struct error *error);

#endif
