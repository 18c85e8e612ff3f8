#include "model/outline_tree.h"

#include "model/source_to_tree.h"

/* A collection with more descendants than this is large. */
enum { LARGE_COLLECTION = 4096 };

struct outliner {
	const struct source *source;
	struct arena *arena;
	struct buf *segment;
	struct node *parent;
};

static bool is_large(const struct item *item)
{
	return item_is_collection(item) && item->size > LARGE_COLLECTION;
}

static void add_child(void *context, const struct child *child);

/* An alias is never opened here, as the aliases of a file may multiply it. */
static struct node *outline(struct outliner outliner, uint32_t index)
{
	const struct source *source = outliner.source;
	const struct item *item = &source->items.at[source_resolve(source, index)];
	struct node *node = node_new(outliner.arena, buf_str(outliner.segment), item->line);

	node->stamp = source_resolve(source, index);
	node_set(outliner.arena, node, item->type, source_tag(source, item),
		 source_text(source, item));
	outliner.parent = node;
	if (is_large(&source->items.at[index]))
		expand_children(source, index, add_child, &outliner);
	return node;
}

static void add_child(void *context, const struct child *child)
{
	const struct outliner *outliner = context;

	outliner->segment->len = 0;
	expand_add_segment(outliner->segment, outliner->source, child);
	node_append(outliner->arena, outliner->parent, outline(*outliner, child->value));
}

struct node *outline_of_document(const struct source *source, uint32_t doc, struct arena *arena)
{
	struct buf segment = {0};
	struct node *root = NULL;

	if (doc < source->docs.count && is_large(&source->items.at[source->docs.at[doc].root]))
		root = outline((struct outliner){source, arena, &segment},
			       source->docs.at[doc].root);
	buf_free(&segment);
	return root;
}

struct node *outline_expand(const struct source *source, const struct node *node,
			    struct arena *arena)
{
	return source_item_to_tree(
		&(struct tree_conversion){source, arena, .skips_identities = true}, node->stamp);
}
