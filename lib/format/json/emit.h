/* Trees as JSON text. */
#ifndef CONFTSV_FORMAT_JSON_EMIT_H
#define CONFTSV_FORMAT_JSON_EMIT_H

#include "format/neighbours.h"
#include "model/tree.h"

/* Where white space and last commas go. All zero: none at all. */
struct json_layout {
	bool space_before_colon, space_after_colon;

	/* For a collection on one line. */
	bool space_after_comma;
	bool padded_objects, padded_arrays; /* { "a": 1 } */

	/* With `indented`, each entry has its own line, one unit further in than the margin. */
	bool indented;
	struct str newline, margin, unit;
	bool last_comma;
	bool flat_arrays;              /* but a short array of scalars stays on one line */
	struct neighbours *neighbours; /* or NULL; they may put any collection on one line */

	bool allows_comments; /* in the text of a copy */
};

/* The format's `adapt`. The functions below copy numbers and booleans, and ignore tags. */
const char *json_adapt(struct row *row, struct arena *arena);

/* These add nothing before the first byte or after the last. An entry has its key, if any. */
void json_add_value(struct buf *out, const struct node *node, const struct json_layout *layout);
void json_add_entry(struct buf *out, const struct node *child, const struct json_layout *layout);
void json_add_key(struct buf *out, const struct node *child);

#endif
