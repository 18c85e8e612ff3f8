#include "model/source_to_tree.h"

#include "model/tree_stamps.h"

/* The collection whose children are being added. */
struct branch {
	const struct tree_conversion *conversion;
	struct buf *segment;
	struct node *node;
	bool holds_copies;
};

static void add_child(void *context, const struct child *child);

static struct node *grow(const struct branch *parent, const struct child *child)
{
	const struct tree_conversion *conversion = parent->conversion;
	const struct source *source = conversion->source;
	uint32_t resolved = source_resolve(source, child->value);
	const struct item *item = &source->items.at[resolved];
	bool is_copy = parent->holds_copies || child->borrowed;
	struct node *node = node_new_sized(conversion->arena, conversion->node_size,
					   buf_str(parent->segment), item->line);

	node_set(conversion->arena, node, item->type, source_tag(source, item),
		 source_text(source, item));
	if (conversion->note)
		conversion->note(conversion->context, node, child, is_copy);
	if (!item_is_collection(item))
		return node;
	expand_children(source, resolved, add_child,
			&(struct branch){conversion, parent->segment, node,
					 is_copy || resolved != child->value});
	if (node_first(node) && !(item->flags & ITEM_TAGGED) && child->key != NO_ITEM)
		node->line = source->items.at[child->key].line;
	return node;
}

static void add_child(void *context, const struct child *child)
{
	const struct branch *branch = context;

	branch->segment->len = 0;
	expand_add_segment(branch->segment, branch->conversion->source, child);
	node_append(branch->conversion->arena, branch->node, grow(branch, child));
}

struct node *source_item_to_tree(const struct tree_conversion *conversion, uint32_t item)
{
	struct buf segment = {0};
	struct node *root = grow(&(struct branch){conversion, &segment},
				 &(struct child){.key = NO_ITEM, .value = item});

	buf_free(&segment);
	return root;
}

struct tree source_to_tree(const struct source *source, struct str file, uint32_t doc,
			   struct arena *arena)
{
	struct tree tree = {.file = file, .doc = doc};

	tree.root = source->docs.count
			    ? source_item_to_tree(&(struct tree_conversion){source, arena},
						  source->docs.at[doc].root)
			    : node_new(arena, STR_NONE, 0);
	stamp_tree(tree.root, source_count_documents(source));
	return tree;
}
