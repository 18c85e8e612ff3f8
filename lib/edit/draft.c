#include "edit/draft.h"

#include "model/source_to_tree.h"

size_t draft_count_documents(const struct draft *draft)
{
	return draft->creates ? 0 : source_count_documents(draft->source);
}

static void note_origin(void *context, struct node *node, const struct child *child, bool is_copy)
{
	struct draft *draft = context;

	intent_of(node)->item = child->value;
	intent_of(node)->flags = child->borrowed ? INTENT_BORROWED : 0;
	draft_node_of(node)->new_item = NO_ITEM;
	if (!is_copy)
		draft->nodes_by_item[child->value] = node;
}

struct node *draft_new_node(struct draft *draft, struct str key, uint32_t line)
{
	struct node *node = node_new_sized(draft->arena, sizeof(struct draft_node), key, line);

	intent_of(node)->item = draft_node_of(node)->new_item = NO_ITEM;
	intent_of(node)->flags = INTENT_ADDED;
	return node;
}

struct node *draft_root(struct draft *draft, size_t doc)
{
	const struct source *source = draft->source;
	struct tree_conversion conversion = {source, draft->arena, sizeof(struct draft_node),
					     note_origin, draft};

	/* The pages of these that are never touched cost no memory. */
	if (!draft->roots) {
		draft->roots = mem_zeroed(draft_count_documents(draft), sizeof(struct node *));
		draft->nodes_by_item = mem_zeroed(source->items.count, sizeof(struct node *));
	}
	if (draft->roots[doc])
		return draft->roots[doc];
	if (source->docs.count) {
		draft->roots[doc] = source_item_to_tree(&conversion, source->docs.at[doc].root);
	} else {
		draft->roots[doc] = draft_new_node(draft, STR_NONE, 0);
		intent_of(draft->roots[doc])->flags = 0;
	}
	draft_extra(draft, draft->roots[doc])->position.index = (uint32_t)doc;
	return draft->roots[doc];
}

struct new_document {
	struct str position;
	struct node *root;
};

struct node *draft_new_root(struct draft *draft, struct position position, bool may_add)
{
	struct str key = {(const char *)&position, sizeof(position)};
	struct new_document *entry = table_find(&draft->new_by_position, key);

	if (entry || !may_add)
		return entry ? entry->root : NULL;
	entry = table_intern(&draft->new_by_position, draft->arena, key, sizeof(*entry));
	entry->root = draft_new_node(draft, STR_NONE, 0);
	draft_extra(draft, entry->root)->position = position;
	VEC_PUSH(draft->new_roots, entry->root);
	return entry->root;
}

struct draft_extra *draft_extra(struct draft *draft, struct node *node)
{
	struct draft_node *own = draft_node_of(node);

	if (!own->extra)
		own->extra = ARENA_NEW(draft->arena, struct draft_extra);
	return own->extra;
}

void draft_touch(struct node *node)
{
	for (; node && !intent_has(node, DRAFT_TOUCHED); node = node->parent)
		intent_of(node)->flags |= DRAFT_TOUCHED;
}

void draft_remove(struct node *node)
{
	if (intent_has(node, INTENT_REMOVED))
		return;
	intent_of(node)->flags |= INTENT_REMOVED;
	FOR_CHILDREN (child, node)
		draft_remove(child);
}

void draft_rewrite(struct draft *draft, struct node *node, enum type type, struct str tag,
		   struct str value)
{
	FOR_CHILDREN (child, node)
		draft_remove(child);
	node_set_children(draft->arena, node, NULL, 0);
	node_set(draft->arena, node, type, tag, value);
	intent_of(node)->flags |= INTENT_REWRITTEN;
}

void draft_free(struct draft *draft)
{
	free(draft->nodes_by_item);
	free(draft->roots);
	free(draft->new_roots.at);
}
