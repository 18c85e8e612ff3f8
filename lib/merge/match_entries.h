/*
 * Which entries of a collection's three versions are one and the same, and their order after the
 * merge. Each side is paired with the base as in tsvdiff, and then the sides' additions with each
 * other. Our order holds, except for what only they have moved or added.
 */
#ifndef CONFTSV_MERGE_MATCH_ENTRIES_H
#define CONFTSV_MERGE_MATCH_ENTRIES_H

#include "merge/plan.h"

/*
 * Makes the entry's children, without outcomes. Both sides have the collection; the base may lack
 * it. What both sides have removed is left out.
 */
void match_entries(struct merge_plan *plan, struct merge_entry *parent);

#endif
