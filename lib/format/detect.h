/* Which format a file has. Where a wrong guess could damage the file, it is refused instead. */
#ifndef CONFTSV_FORMAT_DETECT_H
#define CONFTSV_FORMAT_DETECT_H

#include "format/format.h"

/* What the caller knows about a text whose name has no known suffix. All zero is a plain file. */
struct format_hints {
	const struct format *given; /* by --format, or NULL */
	const struct format *usual; /* of a program such as yaml2tsv, or NULL */
	bool is_stream;             /* standard input or a pipe, whose name says nothing */
};

/*
 * Parses a text, and returns its format or NULL. A known suffix decides, then `given`, and then
 * the content. `usual` is the format of a stream, and of a file whose content does not decide: a
 * file thus has the same format for every program, or else only `usual` or `given` can open it.
 */
const struct format *detect_and_parse(const struct format_hints *hints, struct source *source,
				      struct str name, struct str text, struct error *error);

/* For a file that is to be made: by its suffix, then `given`, and else YAML. NULL on failure. */
const struct format *detect_for_new_file(const struct format *given, struct str name,
					 struct error *error);

#endif
