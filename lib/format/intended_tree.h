/*
 * The intended tree: a document as it should be after the edit. It is an ordinary tree, with the
 * children in their new order and under their new keys, and without those that are removed. Every
 * node of it is a struct intent, which says how it differs from the file.
 */
#ifndef CONFTSV_FORMAT_INTENDED_TREE_H
#define CONFTSV_FORMAT_INTENDED_TREE_H

#include "base/text_edits.h"

#include "model/source.h"
#include "model/tree.h"

enum intent_flag {
	INTENT_ADDED = 1 << 0,   /* the file does not have it */
	INTENT_REMOVED = 1 << 1, /* also set on all below it; only `nodes_by_item` leads to these */
	INTENT_REWRITTEN =
		1 << 2, /* another scalar or kind: nothing of the old value's text stays */
	INTENT_RETAGGED = 1 << 3, /* a collection with another tag */
	INTENT_RENAMED = 1 << 4,
	INTENT_MOVED =
		1 << 5, /* an old entry that leaves its place, or a new key that is given one */
	INTENT_DIRTY = 1 << 6,       /* one of those holds for it, or for something below it */
	INTENT_BORROWED = 1 << 7,    /* merged in through an alias */
	INTENT_SHARED = 1 << 8,      /* an alias or a merge brings its change by itself */
	INTENT_DIRTY_BELOW = 1 << 9, /* a child is dirty, or has been removed */
	INTENT_FIRST_PRIVATE = 1 << 10,
};

struct intent {
	struct node node;
	uint32_t item; /* its value in the source, or NO_ITEM. In a mapping, its key is the item
			  before. */
	uint32_t flags;
};

/* Like strchr, it leaves it to the caller whether the result is const. NULL gives NULL. */
static inline struct intent *intent_of(const struct node *node)
{
	return (struct intent *)node;
}

/* Whether the node has any of the flags. NULL has none. */
static inline bool intent_has(const struct node *node, unsigned flags)
{
	return node && intent_of(node)->flags & flags;
}

/* False for an entry that is only renamed or moved. */
static inline bool intent_changes_value(const struct node *node)
{
	return intent_has(node,
			  INTENT_ADDED | INTENT_REWRITTEN | INTENT_RETAGGED | INTENT_DIRTY_BELOW);
}

/* Sets the flags, and makes the node and all above it dirty. */
static inline void intent_mark(struct node *node, unsigned flags)
{
	intent_of(node)->flags |= flags | INTENT_DIRTY;
	while ((node = node->parent) && !intent_has(node, INTENT_DIRTY_BELOW))
		intent_of(node)->flags |= INTENT_DIRTY | INTENT_DIRTY_BELOW;
}

/* What a format's splicer works with. */
struct splicing {
	struct str name;
	const struct source *source; /* with spans; its text is the old one */
	struct node *const
		*nodes_by_item; /* for each value among the items its node; NULL for other items */
	struct text_edits *edits;
	struct arena *arena; /* lasts until the file is done */
	struct error *error;
	struct neighbours *neighbours;
};

/*
 * Call before splicing a value that moves, or that gets lines after it. A block scalar that ends
 * the file without a newline would gain one, so it is marked to be written anew.
 */
void splicing_prepare_end(const struct splicing *splicing, uint32_t value);

/* Fails with "PATH: reason" at the node's line. */
bool intent_refuse(const struct node *node, struct str file, const char *reason,
		   struct error *error);

#endif
