/* From rows to trees. */
#ifndef CONFTSV_MODEL_GATHER_H
#define CONFTSV_MODEL_GATHER_H

#include "base/mem.h"
#include "model/tree.h"

/*
 * Enters a row of data, copying what it needs. Returns its node, or NULL if it
 * contradicts an earlier row. Call tree_finish after the last.
 */
struct node *tree_put(struct tree *tree, struct arena *arena, const struct row *row,
		      struct error *error);

/* Puts each sequence's items in order. */
void tree_finish(struct tree *tree);

static inline bool tree_has_place_of(const struct tree *tree, const struct row *row)
{
	return tree->doc == row->doc && tree->new_doc == row->new_doc &&
	       str_equal(tree->file, row->file);
}

/* Fails with the message for two rows that cannot both hold. */
bool tree_refuse_contradiction(const struct node *node, const struct row *row, struct error *error);

/* Many documents from rows in any order. All zero is empty. */
struct forest {
	struct arena arena;
	struct table by_name;
	VEC(struct forest_file *) files; /* in order of first appearance */
	struct tree *latest_tree;
	VEC(struct row) comments; /* until the end: their entries may come later, or never */
	struct error error;       /* the first contradiction */
};

struct forest_file {
	struct str name;
	struct table by_number;
	VEC(struct tree *) docs;
};

/* A row_handler for a struct forest. It ignores del, rename and before rows. A comment row
 * gives its entry, if there is one, a node_comment. */
void forest_put(void *context, const struct row *row);

/* After the last row: orders each file's documents and each sequence's items. False: see `error`.
 */
bool forest_finish(struct forest *forest);
void forest_free(struct forest *forest);

#endif
