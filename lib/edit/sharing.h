/*
 * Anchors, aliases and merge keys against the intended data. A change at an anchor also reaches
 * every copy; a change in a copy alone must stay there.
 */
#ifndef CONFTSV_EDIT_SHARING_H
#define CONFTSV_EDIT_SHARING_H

#include "edit/intent.h"

struct sharing {
	const struct source *source;
	struct node **homes;
	struct arena *arena;
	struct str file;
	bool follow; /* copies that no row changes take their anchor's change */
	struct error *error;

	struct buf unwilling; /* paths that would change unasked */
	size_t unwilling_count;
	const struct node *anchored; /* the change that would reach the first of them */
};

/*
 * Sets NODE_SHARED on each dirty copy that needs no text of its own, and refuses what cannot be
 * done exactly. The caller fills in the members above the blank line.
 */
bool sharing_resolve(struct sharing *sharing, struct node *root);

#endif
