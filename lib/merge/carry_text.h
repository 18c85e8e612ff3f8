/*
 * The second step from a plan to its text. The result has the planned shape, and plan_compare has
 * found its entries. It now gets their text for the values that only they have changed, and the
 * merged comments at the ends of lines.
 */
#ifndef CONFTSV_MERGE_CARRY_TEXT_H
#define CONFTSV_MERGE_CARRY_TEXT_H

#include "merge/edit_nodes.h"

/* Adds edits to the result's text. Comments that both sides have changed become disputes. */
void carry_text(struct merge_plan *plan, enum merge_method method, struct text_edits *edits);

/* Whether its children have text of their own in the result, and on the sides that have it. */
bool merges_text_of_children(const struct merge_plan *plan, const struct merge_entry *entry);

#endif
