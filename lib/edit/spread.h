/* Holding the copies of an anchored node against the changes at the anchor. */
#ifndef CONFTSV_EDIT_SPREAD_H
#define CONFTSV_EDIT_SPREAD_H

#include "edit/draft.h"

/* The caller sets the draft, and the rest starts as zero. */
struct spread {
	struct draft *draft;
	struct buf unwilling; /* paths that would change unasked */
	size_t unwilling_count;
	const struct node *anchored; /* the change that would reach the first of them */
};

/*
 * With --follow-aliases, these make each change in the copy too, unless a row has changed that
 * part of it. Otherwise they note where the copy has not been given the same change.
 */
void spread_to_copy(struct spread *spread, const struct node *home, struct node *copy);
/* `offers` are the children of the merged mappings; of new ones, only those that come through. */
void spread_to_merge(struct spread *spread, const node_list *offers, struct node *mapping);

/* Whether the two hold the same. The order of keys counts if rows have moved any. */
bool spread_equal(const struct spread *spread, const struct node *home, const struct node *copy);

/* Fails if a change would reach a copy unasked. Call it once, also after another failure. */
bool spread_finish(struct spread *spread, bool is_fine);

#endif
