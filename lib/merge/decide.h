/* Filling in a plan: for each entry, whose data and whose text it gets. */
#ifndef CONFTSV_MERGE_DECIDE_H
#define CONFTSV_MERGE_DECIDE_H

#include "merge/plan.h"

/* Fails only if git cannot merge the lines of a string. */
bool decide_plan(struct merge_plan *plan);

#endif
