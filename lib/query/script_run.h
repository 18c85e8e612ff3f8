/* What the edits of a script share while they are made in one document. */
#ifndef CONFTSV_QUERY_SCRIPT_RUN_H
#define CONFTSV_QUERY_SCRIPT_RUN_H

#include "edit/draft.h"
#include "query/destination.h"
#include "query/edit_script.h"

struct named_edit {
	const struct edit_command *command;
	const struct node *node;
};

struct script_run {
	const struct edit_script *script;
	struct draft *draft;
	struct tree tree;
	struct arena arena;
	struct buf text;

	/* The edit at hand. */
	const struct edit_command *command;
	struct edit_outcome *outcome;
	const struct node *value; /* what it writes; NULL if that depends on the place */
	node_list found;
	place_list places;

	/* For edit_claims.c. */
	struct table claims;
	VEC(struct named_edit) named; /* those that must not be undone by a later edit */

	bool has_freed_keys; /* an entry has been moved away or renamed */

	node_list unordered; /* sequences whose inserted items are still at the end */

	/* For sibling_order.c. */
	struct table orders, links;
	VEC(struct sibling_order *) reordered;
};

static inline bool run_has_failed(const struct script_run *run)
{
	return error_is_set(run->draft->error);
}

/* The entry's segment as the edits so far have left it. */
static inline struct str present_key(const struct node *node)
{
	const struct draft_extra *extra = draft_node_of(node)->extra;

	return extra && extra->new_key.ptr ? extra->new_key : node_key(node);
}

#endif
