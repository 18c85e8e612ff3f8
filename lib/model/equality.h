/*
 * Comparing data by what it means and not by how it is written: 1.0 is 1, and True is true.
 * Tags and the order of keys never count.
 */
#ifndef CONFTSV_MODEL_EQUALITY_H
#define CONFTSV_MODEL_EQUALITY_H

#include "model/scalar.h"
#include "model/tree.h"

enum scalar_likeness {
	SAME_VALUE,        /* as in JSON Schema */
	SAME_PYTHON_VALUE, /* true is also 1, and false is 0 */
	SAME_TEXT,         /* whatever the type */
	SAME_LETTERS,      /* whatever the type and the case of ASCII letters */
};

struct likeness {
	enum scalar_likeness scalars;
	enum yaml_version version;
	bool any_order; /* of the outermost list's items */
};

bool alike(const struct node *a, const struct node *b, struct likeness likeness);

/* Nodes of which no two are alike. The caller sets the likeness; the rest starts as zero. */
struct alike_set {
	struct likeness likeness;
	struct table by_hash;
};

/* The member that is like the node, or NULL. */
const struct node *alike_set_find(const struct alike_set *set, const struct node *node);

/* The same, but without such a member the node becomes one. It must last as long as the set. */
const struct node *alike_set_add(struct alike_set *set, struct arena *arena,
				 const struct node *node);

#endif
