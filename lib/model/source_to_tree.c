#include "model/source_to_tree.h"

#include "model/item_identity.h"
#include "model/tree_stamps.h"

/* The collection whose children are being added. */
struct branch {
	const struct tree_conversion *conversion;
	struct buf *segment;
	struct node *node;
	bool holds_copies;
	uint32_t item, identity;
	uint64_t pruning_state;
	struct identity_cache identities;
};

static void add_child(void *context, const struct child *child);

/* The text after a block scalar can change it, so whoever edits that text needs its node. */
static bool can_defer(const struct source *source, uint32_t collection)
{
	const struct item *item = &source->items.at[collection];

	return item->size && !(item->flags & (ITEM_TAGGED | ITEM_MERGES)) &&
	       item[item->size].style < STYLE_LITERAL;
}

static void defer(const struct tree_conversion *conversion, struct node *node, uint32_t item)
{
	struct deferred_children *deferred = arena_alloc(conversion->arena, sizeof(*deferred));

	*deferred = (struct deferred_children){conversion, item, node->stamp};
	node->deferred = deferred;
	node->is_deferred = true;
}

static struct node *convert(const struct branch *parent, const struct child *child,
			    uint32_t identity, uint64_t pruning_state)
{
	const struct tree_conversion *conversion = parent->conversion;
	const struct source *source = conversion->source;
	uint32_t resolved = source_resolve(source, child->value);
	const struct item *item = &source->items.at[resolved];
	bool is_copy = parent->holds_copies || child->borrowed;
	struct node *node = node_new_sized(conversion->arena, conversion->node_size,
					   buf_str(parent->segment), item->line);

	node->stamp = identity;
	node_set(conversion->arena, node, item->type, source_tag(source, item),
		 source_text(source, item));
	if (conversion->note)
		conversion->note(conversion->context, node, child, is_copy);
	if (!item_is_collection(item))
		return node;
	if (conversion->defers && can_defer(source, resolved))
		defer(conversion, node, resolved);
	else
		expand_children(source, resolved, add_child,
				&(struct branch){conversion, parent->segment, node,
						 is_copy || resolved != child->value, resolved,
						 identity, pruning_state});
	if ((node->is_deferred || node_first(node)) && !(item->flags & ITEM_TAGGED) &&
	    child->key != NO_ITEM)
		node->line = source->items.at[child->key].line;
	return node;
}

static void add_child(void *context, const struct child *child)
{
	struct branch *branch = context;
	uint32_t identity = branch->identity;
	uint64_t state = pruning_enter(branch->conversion->pruning, branch->conversion->source,
				       branch->pruning_state, child);

	if (state == PRUNE_AWAY)
		return;
	if (child->key == NO_ITEM && !branch->conversion->skips_identities)
		identity = identity_of_item(branch->conversion->source, branch->item, child->value,
					    identity, &branch->identities);
	branch->segment->len = 0;
	expand_add_segment(branch->segment, branch->conversion->source, child);
	node_append(branch->conversion->arena, branch->node,
		    convert(branch, child, identity, state));
}

void node_make_children(const struct node *parent)
{
	const struct deferred_children *deferred = parent->deferred;
	struct buf segment = {0};
	struct branch branch = {deferred->conversion,   &segment,           (struct node *)parent,
				.item = deferred->item, deferred->identity, PRUNE_NOTHING};

	branch.node->is_deferred = false;
	branch.node->first_child = NULL;
	expand_children(deferred->conversion->source, deferred->item, add_child, &branch);
	buf_free(&segment);
}

/* 0 if the item is not a document's root. */
static uint32_t identity_of_root(const struct source *source, uint32_t item)
{
	const struct source_doc *doc = source_document_of_root(source, item);

	return doc ? identity_of_document(source, (size_t)(doc - source->docs.at),
					  &(struct identity_cache){0})
		   : 0;
}

struct node *source_item_to_tree(const struct tree_conversion *conversion, uint32_t item)
{
	struct buf segment = {0};
	struct node *root = convert(
		&(struct branch){conversion, &segment},
		&(struct child){.key = NO_ITEM, .value = item},
		conversion->skips_identities ? 0 : identity_of_root(conversion->source, item),
		pruning_start(conversion->pruning));

	buf_free(&segment);
	return root;
}

static struct tree convert_document(const struct tree_conversion *conversion, struct str file,
				    uint32_t doc)
{
	const struct source *source = conversion->source;

	return (struct tree){
		.file = file,
		.doc = doc,
		.root = source->docs.count
				? source_item_to_tree(conversion, source->docs.at[doc].root)
				: node_new(conversion->arena, STR_NONE, 0)};
}

struct tree source_to_tree(const struct source *source, struct str file, uint32_t doc,
			   struct arena *arena)
{
	struct tree tree = convert_document(&(struct tree_conversion){source, arena}, file, doc);

	stamp_tree(tree.root, source_count_documents(source));
	return tree;
}

struct tree source_to_pruned_tree(const struct source *source, struct str file, uint32_t doc,
				  struct arena *arena, const struct pruning *pruning)
{
	return convert_document(&(struct tree_conversion){source, arena, .skips_identities = true,
							  .pruning = pruning},
				file, doc);
}

struct tree source_to_unstamped_tree(const struct source *source, struct str file, uint32_t doc,
				     struct arena *arena)
{
	return source_to_pruned_tree(source, file, doc, arena, NULL);
}
