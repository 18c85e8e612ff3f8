/*
 * The top of a large document as a tree, for a reader that needs only one part of it at a time.
 * Building each part in the same memory is far cheaper than fresh pages for them all.
 *
 * A large collection has its children. Any other has none, until outline_expand makes a whole copy
 * of it. In place of a stamp, each node has the index of its item.
 */
#ifndef CONFTSV_MODEL_OUTLINE_TREE_H
#define CONFTSV_MODEL_OUTLINE_TREE_H

#include "model/source.h"
#include "model/tree.h"

/* NULL for a document that is not large. */
struct node *outline_of_document(const struct source *source, uint32_t doc, struct arena *arena);

/* A node of the outline with all that is below it, as a root without stamps. */
struct node *outline_expand(const struct source *source, const struct node *node,
			    struct arena *arena);

#endif
