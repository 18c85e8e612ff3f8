/*
 * Anchors, aliases and merge keys against the intended data. A change at an anchor also reaches
 * every copy, and a change in a copy alone must stay there.
 */
#ifndef CONFTSV_EDIT_ALIASES_H
#define CONFTSV_EDIT_ALIASES_H

#include "edit/draft.h"

/*
 * For a tree that is settled. Sets INTENT_SHARED on each dirty copy that needs no text of its own,
 * and refuses what cannot be done exactly.
 */
bool sharing_resolve(struct draft *draft, struct node *root);

#endif
