/* Carrying out the moves and removals among siblings, which may be documents. */
#ifndef CONFTSV_EDIT_REORDER_H
#define CONFTSV_EDIT_REORDER_H

#include "edit/draft.h"

/*
 * Takes siblings in the file's order, with new ones at their positions. An old entry that has come
 * to stand where it stood is no longer INTENT_MOVED.
 */
bool reorder_siblings(struct draft *draft, node_list *siblings);

#endif
