/* An alias must come after its anchor, also when entries have been moved or copied. */
#ifndef CONFTSV_EDIT_ANCHOR_ORDER_H
#define CONFTSV_EDIT_ANCHOR_ORDER_H

#include "edit/draft.h"

/*
 * For a tree that has its intended shape. Refuses a move that parts an alias from its anchor, and
 * has a copy expand the aliases that it cannot keep. A removed node whose anchor has gone to
 * another place gets INTENT_SHARED.
 */
bool anchor_order_check(struct draft *draft, struct node *root);

#endif
