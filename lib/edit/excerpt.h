/* The text of a value, a document or a file, standing alone or as the next document of a stream. */
#ifndef CONFTSV_EDIT_EXCERPT_H
#define CONFTSV_EDIT_EXCERPT_H

#include "format/format.h"

struct excerpt {
	struct str name; /* of the file, for messages */
	const struct format *format;
	const struct source *source; /* with spans */
	uint32_t item;
	struct str key;        /* plain text; a value that cannot be a TOML file is put under it */
	bool continues_stream; /* documents in the same syntax come before it */
};

/*
 * Adds the value as a document in the file's syntax, with a final line break, and with a separator
 * if it continues a stream. It has its comments and quotes, but neither its parents' indentation
 * nor the comment lines above its entry. An alias whose anchor is outside is expanded. The text has
 * been parsed again and compared with the value.
 */
bool excerpt_add(struct buf *out, const struct excerpt *excerpt, struct error *error);

/* The same for a value that has no text, as one from rows has none. It needs no source. */
bool excerpt_add_node(struct buf *out, const struct excerpt *excerpt, const struct node *value,
		      struct error *error);

/* The same for one of the source's documents, which keeps every byte but its marker. */
bool excerpt_add_document(struct buf *out, const struct excerpt *excerpt, size_t doc,
			  struct error *error);

/* The same for all of them. If nothing comes before, the first keeps its marker too. */
bool excerpt_add_file(struct buf *out, const struct excerpt *excerpt, struct error *error);

#endif
