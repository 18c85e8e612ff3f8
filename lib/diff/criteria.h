/* What counts as a difference in a diff, and the hashes by which items find their partners. */
#ifndef CONFTSV_DIFF_CRITERIA_H
#define CONFTSV_DIFF_CRITERIA_H

#include "base/mem.h"
#include "diff/item_key.h"

/* What counts as a difference. The caller sets the members above the blank line. */
struct criteria {
	bool ordered;        /* the order of a mapping's keys counts */
	bool comments;       /* the comments that nodes have count too */
	bool spacing;        /* and with them, blank lines and indentation */
	bool across_formats; /* what only one of the formats can tell apart does not count */
	struct item_key key; /* the fields by which items and documents pair */

	struct buf spelled[2];
};

void criteria_free(struct criteria *criteria);

struct plain_scalar {
	enum type type;
	struct str text;
};

/* The node's type and value as they are compared. The text lasts until the next call. */
struct plain_scalar criteria_scalar(struct criteria *criteria, const struct node *node);

/* The child's segment as it is compared. */
struct str criteria_segment(const struct criteria *criteria, const struct node *child);

/* node_equal_itself, but for what the criteria leave out. */
bool criteria_equal_itself(struct criteria *criteria, const struct node *a, const struct node *b);

/* Of the node and all below it, without its own key. Key order does not count. Always odd. */
uint64_t criteria_hash_content(struct criteria *criteria, const struct node *node);

/*
 * Of the item's scalars in the key's fields; 0 if it has none. Only their text counts, so 7 pairs
 * with "7". An item that lacks a field pairs only with another that lacks it.
 */
uint64_t criteria_hash_key(struct criteria *criteria, struct node *item);

/* The scalar at /name or at /metadata/name, or NULL. */
const struct node *item_name(const struct node *item);

/* The scalar at /kind, which tells apart manifests of one name, or NULL. */
const struct node *item_kind(const struct node *item);

/* Of the name and the kind; 0 without a name. */
uint64_t criteria_hash_name(struct criteria *criteria, const struct node *item);

#endif
