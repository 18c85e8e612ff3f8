/*
 * The merge key of a copied mapping that has been edited since. Such a mapping is written entry by
 * entry, and can still have its << in place of the entries that this brings.
 */
#ifndef CONFTSV_FORMAT_YAML_COPIED_MERGE_H
#define CONFTSV_FORMAT_YAML_COPIED_MERGE_H

#include "model/node.h"

struct copied_merge {
	struct str text; /* the entry with its comments, without the first margin and last break */
	size_t column;   /* at which it stands in its file */
};

/* The text is empty if the mapping has no merge key, or cannot keep it. */
struct copied_merge copied_merge_of(const struct node *mapping);

/* For an entry of a mapping that keeps its merge key: whether that brings the entry as it is. */
bool copied_merge_brings(const struct node *entry);

#endif
