/* Small questions about nodes, and tables in which a job keeps what it knows about them. */
#ifndef CONFTSV_QUERY_NODE_TABLE_H
#define CONFTSV_QUERY_NODE_TABLE_H

#include "model/tree.h"
#include "row/path.h"

/* Whether the node is `top` or lies below it. False if `top` is NULL. */
static inline bool node_is_within(const struct node *node, const struct node *top)
{
	while (node && node != top)
		node = node->parent;
	return node != NULL;
}

/* These are table_find and table_intern with the node's address for a key. */
static inline void *node_table_find(const struct table *table, const struct node *node)
{
	uintptr_t address = (uintptr_t)node;

	return table_find(table, (struct str){(const char *)&address, sizeof(address)});
}

static inline void *node_table_intern(struct table *table, struct arena *arena,
				      const struct node *node, size_t size)
{
	uintptr_t address = (uintptr_t)node;

	return table_intern(table, arena, (struct str){(const char *)&address, sizeof(address)},
			    size);
}

#endif
