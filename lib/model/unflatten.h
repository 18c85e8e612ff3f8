/* From rows to a tree. */
#ifndef CONFTSV_MODEL_UNFLATTEN_H
#define CONFTSV_MODEL_UNFLATTEN_H

#include "model/tree.h"

/* What makes a run of rows fast and its nodes small. All zero is empty. */
struct unflattener {
	struct arena *arena;               /* set by the caller */
	struct tree *tree;                 /* of the latest row */
	struct node *parent;               /* of that row's node */
	struct buf path;                   /* of that parent */
	const struct node *namesakes[256]; /* recent nodes by a hash of their keys */
};

/*
 * Enters a row of data, copying what it needs. Returns its node, or NULL if it contradicts an
 * earlier row. Call unflatten_finish after the last.
 */
struct node *unflatten_row(struct unflattener *unflattener, struct tree *tree,
			   const struct row *row, struct error *error);

/* Makes the nodes on a del row's path that are missing. They are not `is_stated`. */
void unflatten_removal(struct unflattener *unflattener, struct tree *tree, const struct row *row);

/* Puts each sequence's items in order. */
void unflatten_finish(struct unflattener *unflattener, struct tree *tree);

/* Call when the arena is reset. */
void unflatten_forget(struct unflattener *unflattener);
void unflatten_free(struct unflattener *unflattener);

static inline bool tree_has_place_of(const struct tree *tree, const struct row *row)
{
	return tree->doc == row->doc && tree->new_doc == row->new_doc &&
	       str_equal(tree->file, row->file);
}

/* Fails with the message for two rows that cannot both hold. */
bool tree_refuse_contradiction(const struct node *node, const struct row *row, struct error *error);

#endif
