/*
 * Deciding between edits that want different things for one node.
 *
 * The edits are made one after another, and the draft keeps the old data visible to their patterns.
 * Each edit lays a claim to the node's value, key or comment. An edit that reaches the node through
 * a star gives way to one that names it, and two that name it must agree.
 */
#ifndef CONFTSV_QUERY_EDIT_CLAIMS_H
#define CONFTSV_QUERY_EDIT_CLAIMS_H

#include "query/script_run.h"

struct claim {
	const struct edit_command *command; /* NULL if there is no claim */
	const struct node *value;           /* NULL for a removal, a key or a comment */
	bool gives_way;
};

struct node_claims {
	struct str address;
	struct claim value, key, comment, above;
	struct claim item; /* the latest edit that has added a child, and the value for it */
	uint32_t inserted; /* how many new items go before it */
};

/* Makes them if the node has none. */
struct node_claims *claims_of(struct script_run *run, const struct node *node);

/* NULL if no edit has replaced, removed or added this very node. */
const struct claim *claims_on_value(const struct script_run *run, const struct node *node);

/* False if the edit is not to be made. The draft's error is set if that is a contradiction. */
bool claims_lay(struct script_run *run, const struct node *node, struct claim *held,
		struct claim claim);

/*
 * False if an earlier edit has taken away or replaced what this one would work on. An edit with a
 * star then passes the node over, and for another the draft's error is set.
 */
bool claims_allow(struct script_run *run, const struct node *node, bool works_below);

/* The current edit has changed the node. The check after the last edit fails if that is undone. */
void claims_note_edit(struct script_run *run, const struct node *node);
bool claims_check_nothing_is_undone(const struct script_run *run);

#endif
