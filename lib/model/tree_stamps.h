/*
 * The stamps (row/stamp.h) for rows that a filter makes, and tsvpatch's check of them. A filter may
 * have seen only some of a file's rows, so each stamp says just what its tree shows, and tsvpatch
 * refuses the row if the file differs.
 *
 * A null with a line and the stamp of a del row may stand in for what that row removes.
 */
#ifndef CONFTSV_MODEL_TREE_STAMPS_H
#define CONFTSV_MODEL_TREE_STAMPS_H

#include "model/tree.h"

/*
 * For a row that changes, removes or renames the node: its own stamp, or for a
 * collection one of all the rows below it. 0 if those had no stamps. Ask before you remove,
 * replace or add anything below the node.
 */
uint32_t stamp_of_node(const struct node *node);

/*
 * For a before or comment row. These take nothing away, so where an item's identity is enough to
 * find it, its other fields may change.
 */
uint32_t stamp_for_move_or_comment(const struct tree *tree, const struct node *node,
				   enum type type);

/*
 * For rows that add the child `segment`, which the parent lacks, and all below it. In a sequence
 * that is "-" or an insertion, and the stamp shows the items around the place. If an earlier filter
 * has added the parent, the result is the stamp of that addition.
 */
uint32_t stamp_for_addition(const struct tree *tree, const struct node *parent, struct str segment);

/*
 * The same for an item that must not be added if a filter has hidden the sequence's last items,
 * since it may be one of those. The file was seen to have `documents`.
 */
uint32_t stamp_for_missing_item(const struct tree *tree, const struct node *sequence,
				struct str segment, size_t documents);

enum sequence_end { END_IS_SHOWN, END_IS_HIDDEN, END_IS_UNKNOWN };

/*
 * Whether the last of the sequence's items that the rows have is the last in the file. It is
 * unknown if they were all edited, or an outer sequence is cut short. Rows without stamps are taken
 * as whole.
 */
enum sequence_end stamps_show_end(const struct tree *tree, const struct node *sequence);

/* For the rows of a new document in a file that was seen to have `documents`. */
uint32_t stamp_for_new_document(size_t documents);

/* If an earlier filter has added or replaced the node, the stamp of its rows; else 0. */
uint32_t stamp_if_new(const struct tree *tree, const struct node *node);

/* Gives the node and all below it line 0 and the stamp, for a filter that writes whole trees. */
void stamp_tree_as_new(struct node *node, uint32_t stamp);

/* Stamps a tree, or a part of one, as a reader does. The identities that it has stay. */
void stamp_tree(struct node *node, size_t documents);

/*
 * For a node that has a row from its file, in a tree that was built from rows: whether a filter
 * has changed that row. Rarely, and more often if rows were dropped, the answer is wrong, so it
 * is good only for messages.
 */
bool stamp_shows_edit(const struct tree *tree, const struct node *node);

/* The context of the node's own row, if the tree has all rows of its document. */
uint32_t stamp_context_of_node(const struct node *node, size_t documents);

/*
 * Whether stamp_for_addition could give this content, or stamp_for_move_or_comment for the item at
 * `segment`. For an addition, a sequence's items must have stamps.
 */
bool stamp_fits_addition(uint32_t stamp, const struct node *parent, struct str segment,
			 size_t documents);

/* Whether a stamp for this node of a source's tree, or for a new child, may have this identity. */
bool stamp_fits_identity(uint32_t stamp, const struct node *node);

#endif
