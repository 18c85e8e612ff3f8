/* The differences between two trees, by meaning. */
#ifndef CONFTSV_DIFF_COMPARE_H
#define CONFTSV_DIFF_COMPARE_H

#include "model/sink.h"
#include "model/tree.h"

/*
 * One difference, at the path in `place`. Without `old` a node is added, and without `new` it is
 * removed. Two collections of one kind differ in their tags; any other two, as a whole.
 */
typedef void difference_handler(struct row_sink *place, const struct node *old,
				const struct node *new);

/* Either node may be NULL. Indexes are those of the old side. Returns the number of differences. */
size_t compare_nodes(struct row_sink *place, const struct node *old, const struct node *new,
		     difference_handler *handle);

static inline bool differ_in_tag_only(const struct node *old, const struct node *new)
{
	return old && new &&node_is_collection(old) && old->type == new->type;
}

#endif
