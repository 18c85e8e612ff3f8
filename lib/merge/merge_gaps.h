/*
 * Merging the comment lines and blank lines between entries. Many of them belong to no entry, as
 * the examples in a chart's values.yaml do, and a new entry may come in the middle of them. So they
 * are merged as lines of the whole file, among which each entry counts as one line, and every gap
 * of the result is then written anew.
 */
#ifndef CONFTSV_MERGE_MERGE_GAPS_H
#define CONFTSV_MERGE_MERGE_GAPS_H

#include "merge/plan.h"

/*
 * Adds edits to the result's text, in which plan_compare has found the entries. A line that both
 * sides have reworded becomes a dispute over the entry below it.
 */
void merge_gaps(struct merge_plan *plan, struct text_edits *edits);

#endif
