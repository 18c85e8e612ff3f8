/*
 * The stamps for rows that a filter makes. A filter may have seen only some of a file's rows, so
 * each stamp says just what its tree shows, and tsvpatch refuses the row if the file differs.
 */
#ifndef CONFTSV_MODEL_TREE_STAMPS_H
#define CONFTSV_MODEL_TREE_STAMPS_H

#include "model/tree.h"

/*
 * For a row that changes, removes, renames, moves or comments the node: its own stamp, or for a
 * collection one of all the rows below it. 0 if those had no stamps. Ask before you remove,
 * replace or add anything below the node.
 */
uint32_t stamp_of_node(const struct node *node);

/*
 * For rows that add the child `segment`, which the parent lacks, and all below it. In a sequence
 * that is "-" or an insertion. If an earlier filter has added the parent, the result is the stamp
 * of that addition.
 */
uint32_t stamp_for_addition(const struct tree *tree, const struct node *parent, struct str segment);

/* For the rows of a new document in a file that was seen to have `documents`. */
uint32_t stamp_for_new_document(size_t documents);

/* Gives the node and all below it line 0 and the stamp, for a filter that writes whole trees. */
void stamp_tree_as_new(struct node *node, uint32_t stamp);

/* Gives a whole tree, or a part of one, the stamps that a reader writes. */
void stamp_tree(struct node *node, size_t documents);

/* The context (row/stamp.h) of the node's own row, if the tree has all rows of its document. */
uint32_t stamp_context_of_node(const struct node *node, size_t documents);

/* What the node adds to that context for its children. */
uint32_t stamp_context_below(const struct node *node, uint32_t context);

#endif
