/* After the last row: giving a tree its intended shape. */
#ifndef CONFTSV_EDIT_REORDER_H
#define CONFTSV_EDIT_REORDER_H

#include "edit/draft.h"

/* Unlinks what is removed, renames, puts children in order, and marks what is dirty. */
bool order_settle(struct draft *draft, struct node *node);

/*
 * Takes siblings in the file's order, with new ones at their positions. Carries out their moves,
 * and drops those that are removed. An old entry that has come to stand where it stood is no
 * longer INTENT_MOVED.
 */
bool order_siblings(struct draft *draft, node_list *siblings);

#endif
