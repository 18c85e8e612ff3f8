/* Aliases that one side has written, of an anchor that the other side has renamed or removed. */
#ifndef CONFTSV_MERGE_ORPHANED_ALIASES_H
#define CONFTSV_MERGE_ORPHANED_ALIASES_H

#include "merge/plan.h"

/*
 * For a plan whose outcomes are decided. Sets its `orphan`, and makes a dispute of the removal of
 * an entry whose anchor is still needed.
 */
void orphaned_aliases_find(struct merge_plan *plan);

#endif
