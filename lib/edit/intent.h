/*
 * What rows ask of a document. They are applied to its tree, which then holds the intended data,
 * with flags that say how it differs from the file. Removed nodes stay linked, as NODE_DELETED.
 */
#ifndef CONFTSV_EDIT_INTENT_H
#define CONFTSV_EDIT_INTENT_H

#include "edit/dialect.h"
#include "format/load.h"

enum {
	NODE_ADDED = NODE_BORROWED << 1,
	NODE_REWRITTEN = NODE_BORROWED << 2, /* another scalar, or another kind of node */
	NODE_RETAGGED = NODE_BORROWED << 3,  /* a collection with another tag */
	NODE_DIRTY = NODE_BORROWED << 4,     /* it differs, or something below it does */
	NODE_REVIVED = NODE_BORROWED << 5,   /* deleted, and then given anew */
	NODE_DECIDED = NODE_BORROWED << 6,   /* a row depends on its kind */
	NODE_SHARED = NODE_BORROWED << 7,    /* an alias or a merge brings its change by itself */
};

struct intent {
	struct arena *arena;
	enum dialect dialect;
	bool force; /* take a row whose line is not the value's */
	struct error *error;
};

/* Call for every del row, then for every other row, then intent_settle. */
bool intent_delete(const struct intent *intent, struct node *root, const struct row *row);
bool intent_apply(const struct intent *intent, struct node *root, const struct row *row);

/* Orders appended items and sets NODE_DIRTY. */
void intent_settle(struct node *root);

/* For changes after that: these keep NODE_DIRTY right. */
void intent_remove(struct node *node);
void intent_mark(struct node *node, unsigned flags);
void intent_copy(struct arena *arena, struct node *node, const struct node *model);

/* Fails with "PATH: reason" at the node's line. */
bool intent_refuse(const struct node *node, struct str file, const char *reason,
		   struct error *error);

#endif
