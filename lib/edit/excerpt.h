/* The text of one value, standing alone. */
#ifndef CONFTSV_EDIT_EXCERPT_H
#define CONFTSV_EDIT_EXCERPT_H

#include "format/format.h"

struct excerpt {
	struct str name; /* of the file, for messages */
	const struct format *format;
	const struct source *source; /* with spans */
	uint32_t item;
	struct str key; /* plain text; a value that cannot be a TOML file is put under it */
};

/*
 * Adds the value as a document in the file's syntax, with a final line break and no separator. It
 * has its comments and quotes, but not its parents' indentation. An alias whose anchor is outside
 * is expanded. The text has been parsed again and compared with the value.
 */
bool excerpt_add(struct buf *out, const struct excerpt *excerpt, struct error *error);

#endif
