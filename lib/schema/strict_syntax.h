/* Our readers take more than the programs that own the files do. This reports the difference. */
#ifndef CONFTSV_SCHEMA_STRICT_SYNTAX_H
#define CONFTSV_SCHEMA_STRICT_SYNTAX_H

#include "base/file.h"
#include "format/format.h"
#include "schema/problems.h"
#include "schema/schema.h"

struct syntax_rules {
	const struct schema *schema; /* it may allow comments and trailing commas; or NULL */
	bool is_toml_1_0;
};

/*
 * Adds the problems of a whole file that has been parsed. JSON is strict only if the name ends in
 * .json, and is not that of a file whose reader is known to take comments.
 */
void strict_syntax_check(struct problems *problems, const struct syntax_rules *rules,
			 struct str name, const struct file *file, const struct format *format,
			 const struct source *source);

#endif
