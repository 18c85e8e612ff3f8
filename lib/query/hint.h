/* The path that comes nearest to a pattern that matches nothing, for the message. */
#ifndef CONFTSV_QUERY_HINT_H
#define CONFTSV_QUERY_HINT_H

#include "query/search.h"

/* All zero is "none so far". */
struct near_path {
	size_t steps;    /* of the pattern, that it matches exactly */
	size_t distance; /* of its last key or tested value from the next step's; SIZE_MAX if far */
	struct buf path;
};

/* Keeps the best that the document has for the first `steps` steps, if that is better. */
void near_path_offer(struct near_path *near, const struct tree *tree,
		     const struct selector *selector, size_t steps);

#endif
