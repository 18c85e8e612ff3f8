/*
 * Anchors, aliases and merge keys against the intended data.
 *
 * In a draft's tree, an alias is a copy of the anchored node. In the text, a change at the anchor
 * also reaches every copy. So each copy must have been given the same change, or with
 * `follow_aliases` is given it here, except where a value was asked for in the copy itself. A
 * change in a copy alone must stay there, and so the copy gets text of its own.
 */
#ifndef CONFTSV_EDIT_ALIASES_H
#define CONFTSV_EDIT_ALIASES_H

#include "edit/draft.h"

/*
 * For a tree that has its intended shape. Sets INTENT_SHARED on each dirty copy that needs no text
 * of its own, and refuses what cannot be done exactly.
 */
bool aliases_resolve(struct draft *draft, struct node *root);

#endif
