/*
 * Whether two trees hold the same data. One walk answers that, and `struct equality` says how
 * strictly, because its users must differ:
 *
 *   - Edits and diffs take SAME_SPELLING, for which tree.h has node_equal as a short form. To them
 *     1.0 and 1 differ, as the files' bytes would.
 *   - Schemas, specs and expressions compare by meaning, each as its own language defines it. There
 *     1.0 is 1, True is true, the keys 404 and '404' are one key, and tags do not count.
 *
 * Two other places compare, and both build on node_holds. diff/criteria.h adds what a change of
 * format does to a scalar. The edit engine holds a tree against newly parsed text, of which it
 * makes no second tree.
 */
#ifndef CONFTSV_MODEL_EQUALITY_H
#define CONFTSV_MODEL_EQUALITY_H

#include "model/scalar.h"
#include "model/tree.h"

enum scalar_equality {
	SAME_VALUE,        /* as in JSON Schema */
	SAME_PYTHON_VALUE, /* true is also 1, and false is 0 */
	SAME_TEXT,         /* whatever the type */
	SAME_LETTERS,      /* whatever the type and the case of ASCII letters */
	SAME_SPELLING,     /* as in node_holds */
};

struct equality {
	enum scalar_equality scalars;
	enum yaml_version version;
	bool any_order;     /* of the outermost list's items */
	bool keys_in_order; /* the order of each mapping's keys counts */
};

bool node_equal_as(const struct node *a, const struct node *b, struct equality equality);

/* Nodes of which no two are equal. The caller sets the equality; the rest starts as zero. */
struct value_set {
	struct equality equality;
	struct table by_hash;
};

/* The member that equals the node, or NULL. */
const struct node *value_set_find(const struct value_set *set, const struct node *node);

/* The same, but without such a member the node becomes one. It must last as long as the set. */
const struct node *value_set_add(struct value_set *set, struct arena *arena,
				 const struct node *node);

#endif
