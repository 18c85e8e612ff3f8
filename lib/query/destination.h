/* Where a value goes for a pattern whose last keys need not exist. */
#ifndef CONFTSV_QUERY_DESTINATION_H
#define CONFTSV_QUERY_DESTINATION_H

#include "query/match.h"

struct value_place {
	struct node *node;  /* the deepest that exists on the way */
	struct str missing; /* the path from there on; empty if the node itself is meant */
};

typedef VEC(struct value_place) place_list;

/*
 * How many steps must match something that exists: all but the plain ones at the end. The step
 * right after a ** must too, or it would be added to every mapping in the document.
 */
size_t places_needed_steps(const struct selector *selector);

/*
 * Sets the list, with its texts in the arena. Where a path is missing, the node is a mapping or a
 * null. Fails if a key in the pattern leads to something else, which cannot take the next key.
 */
bool places_find(const struct tree *tree, const struct selector *selector, struct arena *arena,
		 place_list *places, struct error *error);

/*
 * A node without a parent that holds the value at the path, with the collections in between.
 * For an empty path, that is the value itself. The value must have no parent, and is used up.
 */
struct node *value_below(struct arena *arena, struct str path, struct node *value);

#endif
