/* A document's anchors, and what aliases would add to its file, counted before any expansion. */
#ifndef CONFTSV_MODEL_ANCHORS_H
#define CONFTSV_MODEL_ANCHORS_H

#include "base/hash_table.h"

/* A node's size once it is expanded. Overridden merged keys count, as they take time to skip. */
struct weight {
	uint64_t rows;
	uint64_t bytes; /* of its rows' values and of their paths below the node */
	uint32_t height;
};

struct anchor {
	struct str name;
	uint32_t item;
	bool complete; /* false while its collection is open */
	struct weight weight;
};

/* All zero is empty. */
struct anchors {
	struct arena arena;
	struct table by_name;
	uint64_t added_rows, added_bytes;
};

/* `levels` is how far below the parent the child lies, and `key_bytes` its path from there. */
static inline void weight_add(struct weight *parent, struct weight child, uint32_t levels,
			      size_t key_bytes)
{
	parent->rows += child.rows;
	parent->bytes += child.bytes + child.rows * key_bytes;
	if (child.height + levels > parent->height)
		parent->height = child.height + levels;
}

/* A name that is defined again means the new item from then on. */
struct anchor *anchors_define(struct anchors *anchors, const char *name, uint32_t item);

/* Does nothing for NULL, or if the name has passed to another item meanwhile. */
static inline void anchors_complete(struct anchor *anchor, uint32_t item, struct weight weight)
{
	if (!anchor || anchor->item != item)
		return;
	anchor->complete = true;
	anchor->weight = weight;
}

/* Counts a use at a path of `path_bytes`. Returns what is wrong with it, or NULL. */
const char *anchors_use(struct anchors *anchors, const char *name, size_t path_bytes,
			const struct anchor **found);

/* Forgets the names at a document's end. The counts go on. */
void anchors_forget(struct anchors *anchors);

#endif
