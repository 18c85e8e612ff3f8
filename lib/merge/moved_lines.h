/*
 * Edits that a clean merge by lines has rightly made where the plan does not expect them.
 *
 * If one side puts a new header above some keys, or renames an entry and rewrites much of it, the
 * pairing sees a removal and an addition. An edit by the other side is then in dispute, although
 * its lines are still there, and git has made the edit where they now stand.
 */
#ifndef CONFTSV_MERGE_MOVED_LINES_H
#define CONFTSV_MERGE_MOVED_LINES_H

#include "merge/plan.h"

/*
 * Whether git's result is right although the plan disagrees or has disputes. It must have the
 * planned data, except in new entries that hold most of a removed one's lines, and in a collection
 * that both sides have begun with the same lines. The plan is of no use afterwards.
 */
bool moved_lines_explain(struct merge_plan *plan, const struct file_version *result);

#endif
