#include "model/grow.h"

#include "model/witness.h"

/* The collection whose children are being added. */
struct branch {
	const struct grower *grower;
	struct buf *segment;
	struct node *node;
	bool holds_copies;
};

static void add_child(void *context, const struct child *child);

static struct node *grow(const struct branch *parent, const struct child *child)
{
	const struct grower *grower = parent->grower;
	const struct source *source = grower->source;
	uint32_t resolved = source_resolve(source, child->value);
	const struct item *item = &source->items.at[resolved];
	bool is_copy = parent->holds_copies || child->borrowed;
	struct node *node = node_new_sized(grower->arena, grower->node_size,
					   buf_str(parent->segment), item->line);

	node_set(grower->arena, node, item->type, source_tag(source, item),
		 source_text(source, item));
	if (grower->note)
		grower->note(grower->context, node, child, is_copy);
	if (!item_is_collection(item))
		return node;
	expand_children(source, resolved, add_child,
			&(struct branch){grower, parent->segment, node,
					 is_copy || resolved != child->value});
	if (node_first(node) && !(item->flags & ITEM_TAGGED) && child->key != NO_ITEM)
		node->line = source->items.at[child->key].line;
	return node;
}

static void add_child(void *context, const struct child *child)
{
	const struct branch *branch = context;

	branch->segment->len = 0;
	expand_add_segment(branch->segment, branch->grower->source, child);
	node_append(branch->grower->arena, branch->node, grow(branch, child));
}

struct node *grow_tree(const struct grower *grower, uint32_t item)
{
	struct buf segment = {0};
	struct node *root = grow(&(struct branch){grower, &segment},
				 &(struct child){.key = NO_ITEM, .value = item});

	buf_free(&segment);
	return root;
}

struct tree grow_document(const struct source *source, struct str file, uint32_t doc,
			  struct arena *arena)
{
	struct tree tree = {.file = file, .doc = doc};

	tree.root = source->docs.count
			    ? grow_tree(&(struct grower){source, arena}, source->docs.at[doc].root)
			    : node_new(arena, STR_NONE, 0);
	witness_stamp(tree.root, grow_count_documents(source));
	return tree;
}
