/* The path that comes nearest to a pattern that matches nothing, for the message. */
#ifndef CONFTSV_QUERY_NEAREST_PATH_H
#define CONFTSV_QUERY_NEAREST_PATH_H

#include "query/match.h"

/* All zero is "none so far". */
struct nearest_path {
	size_t steps;    /* of the pattern, that it matches exactly */
	size_t distance; /* of its last key or tested value from the next step's; SIZE_MAX if far */
	struct buf path;
};

/* Keeps the best that the document has, if that is better. */
void nearest_path_offer(struct nearest_path *near, const struct tree *tree,
			const struct selector *selector);

/* Adds "; the nearest is 'path'" to a message, if there is one. */
void nearest_path_add_hint(const struct nearest_path *near, struct buf *message);

#endif
