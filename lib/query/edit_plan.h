/* What a script's edits do to one document, and the rows that ask tsvpatch for it. */
#ifndef CONFTSV_QUERY_EDIT_PLAN_H
#define CONFTSV_QUERY_EDIT_PLAN_H

#include "model/row_sink.h"
#include "query/destination.h"
#include "query/edit_script.h"

/* One plan serves many documents, one after another. */
struct edit_plan {
	const struct edit_script *script;
	bool *matched; /* for each edit: whether it has matched in any of them */

	const struct tree *tree;
	struct arena arena;
	VEC(struct planned_edit *) edits;
	struct table fates;
	node_list found;
	place_list places;
	struct buf text;
	struct error *error;
};

void plan_init(struct edit_plan *plan, const struct edit_script *script);

/*
 * Matches every edit against the tree, which it leaves as it is. Fails if an edit does not fit what
 * it matches, or if two contradict each other.
 */
bool plan_make(struct edit_plan *plan, const struct tree *tree, struct error *error);

/* These are for after plan_make has succeeded, while the tree lasts. */
void plan_write(struct edit_plan *plan, struct row_sink *sink);

/* Whether the node, or one above it, is replaced or deleted. */
bool plan_removes(const struct edit_plan *plan, const struct node *node);

void plan_free(struct edit_plan *plan);

#endif
