/*
 * The comments that have lines to themselves. Each such line belongs to one entry, in one of three
 * ways, which are also types of rows:
 *
 *     resources: {}
 *       # limits: {}      TYPE_DETACHED of /replicas: all that stands between the entry before
 *                         and its own comment, blank lines included
 *     # How many pods.    TYPE_ABOVE of /replicas: right above it, and in its column
 *     replicas: 1
 *     # The end.          TYPE_BELOW of the root; in brackets, what precedes the closing one
 *
 * Of the entries that start on one line, the item of "- a: 1" has the lines, and the b of [a.b].
 * The root has those before its --- or its bracket. Without either it has the file's header: all
 * that does not touch the first entry, and, as detached lines, a license or a directive that does.
 *
 * The source must have spans.
 */
#ifndef CONFTSV_MODEL_COMMENT_LINES_H
#define CONFTSV_MODEL_COMMENT_LINES_H

#include "model/source.h"

/* Whole lines of the source's text. If there are none, it is where they would go. */
struct comment_lines {
	size_t start, end;
	struct str margin;    /* of the entry's line */
	uint32_t after_block; /* the block scalar that ends right before them, or NO_ITEM */
	size_t bracket_end; /* after the closing bracket and its comma, if those end a line; or 0 */
	bool is_header;     /* they precede a file's first entry, with no --- between */
};

/* The value that has the comment lines above this one's line. NO_ITEM inside brackets there. */
uint32_t comment_lines_owner(const struct source *source, uint32_t value);

/* False if the value has no place for such lines. */
bool comment_lines_find(const struct source *source, uint32_t value, enum type type,
			struct comment_lines *lines);

/*
 * Adds the value's comment of any of the four types, as its row has it, or nothing.
 *
 * A line above loses its margin, its marker and one space. It keeps the marker where that would not
 * tell how it was written, as with "#tight" and "## doubled". Detached lines, and those below, are
 * as in the file, and each ends with "\n". A comment after the closing bracket is the last of
 * those, as "]  # text".
 */
void comment_lines_read(struct buf *out, const struct source *source, uint32_t value,
			enum type type);

/* The same, but blank lines count as detached lines, or as lines below, even without a comment. */
void comment_lines_read_spacing(struct buf *out, const struct source *source, uint32_t value,
				enum type type);

/* Hands over each comment that none of the four types holds, such as one after several items. */
void comment_lines_visit_unowned(const struct source *source,
				 void (*visit)(void *context, struct str text), void *context);

/* Without the white space at its ends that a comment of this type does not keep. */
struct str comment_trim(enum type type, struct str text);

#endif
