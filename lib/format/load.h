/* From YAML text to trees. */
#ifndef CONFTSV_FORMAT_LOAD_H
#define CONFTSV_FORMAT_LOAD_H

#include "model/source.h"
#include "model/tree.h"

/* Merged in through an alias. Below it, and below an alias, all nodes are copies. */
enum { NODE_BORROWED = NODE_FIRST_FREE_FLAG };

/*
 * The tree of one document. Its values point into the source, and each node's origin is its
 * item. If `homes` is not NULL, it gets for each item the node at the place where it is written.
 */
struct node *load_tree(const struct source *source, uint32_t root, struct arena *arena,
		       struct node **homes);

/* Reads a YAML file of one document at most, wholly into the arena. Empty gives a null root. */
bool load_file(struct tree *tree, struct arena *arena, const char *name, struct error *error);

/* The same for text that is at hand. */
bool load_text(struct tree *tree, struct arena *arena, struct str name, struct str text,
	       struct error *error);

#endif
