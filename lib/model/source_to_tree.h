/* From a source to trees, with aliases and merge keys expanded. */
#ifndef CONFTSV_MODEL_SOURCE_TO_TREE_H
#define CONFTSV_MODEL_SOURCE_TO_TREE_H

#include "model/expand_aliases.h"
#include "model/tree.h"

struct tree_conversion {
	const struct source *source;
	struct arena *arena; /* for the nodes and all their texts */

	/* For a caller whose nodes are the first member of a larger struct; otherwise zero. */
	size_t node_size;
	/* `is_copy`: it is written elsewhere, being merged in or below an alias or such a node. */
	void (*note)(void *context, struct node *node, const struct child *child, bool is_copy);
	void *context;

	bool skips_identities;
	const struct pruning *pruning; /* or NULL. Items keep their indexes, with gaps. */
	/*
	 * A collection gets its children only when they are first asked for. The conversion and its
	 * source must then last as long as the tree, and threads may not share that. It does not go
	 * with a pruning or with aliases.
	 */
	bool defers;
};

/* What a node has in place of its children while `is_deferred` is set. */
struct deferred_children {
	const struct tree_conversion *conversion;
	uint32_t item, identity;
};

/* The tree of an item. Its stamps are just identities, which stamp_tree completes. A collection
 * that has no row gets its key's line. */
struct node *source_item_to_tree(const struct tree_conversion *conversion, uint32_t item);

/* A document with the stamps of its rows. A source without documents has one null, number 0. */
struct tree source_to_tree(const struct source *source, struct str file, uint32_t doc,
			   struct arena *arena);

/* The same without stamps, which is faster, for a tree that gives no rows. */
struct tree source_to_unstamped_tree(const struct source *source, struct str file, uint32_t doc,
				     struct arena *arena);

/* The same with only what the pruning keeps. */
struct tree source_to_pruned_tree(const struct source *source, struct str file, uint32_t doc,
				  struct arena *arena, const struct pruning *pruning);

/* Whether the root is that of a document with nothing in it, not even the word null. */
static inline bool node_is_empty_document(const struct node *root)
{
	return root->type == TYPE_NULL && node_value(root).len == 0 && node_tag(root).len == 0;
}

/* How many documents source_to_tree has. */
static inline size_t source_count_documents(const struct source *source)
{
	return source->docs.count ? source->docs.count : 1;
}

#endif
