/* New data from a file in another format, put in the terms of the old file's format. */
#ifndef CONFTSV_DIFF_TRANSLATE_H
#define CONFTSV_DIFF_TRANSLATE_H

#include "model/tree.h"

/*
 * Turns keys such as 200, at and below the node, into strings, for a format that has no others.
 * A key stays if its mapping has that string too. Returns the first such entry, or NULL.
 */
const struct node *translate_keys(struct arena *arena, struct node *node);

/* The type with which a scalar replaces another. A date keeps the type that it had. */
enum type translate_type(const struct node *old, const struct node *new);

#endif
