/* Carrying out the moves and removals among siblings, which may be documents. */
#ifndef CONFTSV_EDIT_REORDER_H
#define CONFTSV_EDIT_REORDER_H

#include "edit/draft.h"

/*
 * Takes siblings in the file's order, with new ones at their positions. An old entry that has come
 * to stand where it stood is no longer INTENT_MOVED.
 */
bool reorder_siblings(struct draft *draft, node_list *siblings);

/*
 * These two are for a draft that is not settled yet. A NULL parent stands for the file's documents,
 * whose roots must have been built. The first sets the list to the children in the order that the
 * moves so far would give, with those that are removed.
 */
void reorder_preview(struct draft *draft, struct node *parent, node_list *children);

/*
 * Replaces the children's moves with the fewest that give this order. The list has all that are not
 * removed.
 */
void reorder_to(struct draft *draft, struct node *parent, const node_list *children);

#endif
