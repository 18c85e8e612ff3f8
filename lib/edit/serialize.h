/* Rows in any order turned into the text of a new file, in memory. */
#ifndef CONFTSV_EDIT_SERIALIZE_H
#define CONFTSV_EDIT_SERIALIZE_H

#include "format/format.h"
#include "model/document_set.h"
#include "model/scalar.h"

struct serialize_options {
	const struct format *format;
	struct emit_target target; /* if it names a file, the text is parsed again and confirmed */
	enum yaml_version version;
	struct str heading; /* an opening comment, or empty */

	/*
	 * If not NULL, it may be given the first documents in advance, which the text then lacks.
	 * That saves memory, and happens only where no later document can fail.
	 */
	void (*write_early)(struct str text);
};

/* The caller sets the options; the rest starts as zero. */
struct serializer {
	const struct serialize_options *options;
	struct buf text;

	struct document_set documents;
	bool has_comments, has_typed_keys;
	struct arena scratch;
	struct source parsed;
	struct buf document;
};

/* Copies what it needs. After a failure it may be given more rows, to find more faults. */
bool serialize_put(struct serializer *serializer, const struct row *row, struct error *error);

/*
 * A faster way for a config that no row is about. After false, the caller puts the config's rows:
 * they name each value that the format cannot hold, and give an empty file its null.
 */
bool serialize_put_source(struct serializer *serializer, const struct source *source,
			  struct str name);

/* Sets the text. Call it once, after the last row. */
bool serialize_finish(struct serializer *serializer, struct error *error);

void serialize_free(struct serializer *serializer);

/* All of that for one tree, whose values need not be adapted. Adds the text to `out`. */
bool serialize_tree(struct buf *out, const struct tree *tree,
		    const struct serialize_options *options, struct error *error);

#endif
