/* The first step from a plan to its text: adding, removing, moving and renaming nodes of ours. */
#ifndef CONFTSV_MERGE_EDIT_NODES_H
#define CONFTSV_MERGE_EDIT_NODES_H

#include "merge/plan.h"

/* From the closest to what the sides have written, to the surest to hold the planned data. */
enum merge_method {
	METHOD_TEXT,       /* their values arrive as text, and aliases follow their anchors */
	METHOD_NODES,      /* they arrive as nodes, each alias's too, and then get their text */
	METHOD_NODES_ONLY, /* the same, but the text stays as the edit engine has written it */
};

/* Whether their text of an entry's value can stand where the side has its own. */
bool their_text_fits(const struct merge_plan *plan, const struct merge_entry *entry,
		     enum side side);

/* Sets `text` only if some node changes. Fails if the edit engine refuses. */
bool edit_nodes(struct merge_plan *plan, enum merge_method method, struct buf *text, bool *changes);

#endif
