#include "edit/anchor_order.h"

#include "format/origin.h"

struct anchor_walk {
	struct draft *draft;
	uint32_t root;
	bool *is_passed; /* for each of the document's items, from the root's on */
};

static bool is_passed(const struct anchor_walk *walk, uint32_t item)
{
	return walk->is_passed[item - walk->root];
}

/*
 * The anchored node of the first alias within the item that cannot stand here, or NULL. With
 * `needs_old_data`, an anchor that has changed does not serve.
 */
static const struct node *find_missing_anchor(const struct anchor_walk *walk, uint32_t item,
					      bool needs_old_data)
{
	const struct source *source = walk->draft->source;

	for (uint32_t at = item; at < source_next(source, item); at++) {
		uint32_t anchor = source_resolve(source, at);
		const struct node *anchored =
			anchor < item ? walk->draft->nodes_by_item[anchor] : NULL;

		if (anchored && (!is_passed(walk, anchor) ||
				 (needs_old_data && intent_changes_value(anchored))))
			return anchored;
	}
	return NULL;
}

/* The same for an old node: as an alias itself, and for its merge keys. */
static const struct node *find_for_old_node(const struct anchor_walk *walk, const struct node *node)
{
	const struct source *source = walk->draft->source;
	uint32_t item = intent_of(node)->item;
	const struct node *anchored = NULL;

	if (source->items.at[item].flags & ITEM_ALIAS)
		return intent_changes_value(node) || intent_has(node, DRAFT_REPLACED)
			       ? NULL
			       : find_missing_anchor(walk, item, false);
	if (!(source->items.at[item].flags & ITEM_MERGES) || intent_has(node, INTENT_REWRITTEN))
		return NULL;
	FOR_VALUES (value, source, item)
		if (!anchored && source_is_merge_key(source, value - 1))
			anchored = find_missing_anchor(walk, value, false);
	return anchored;
}

static bool refuse_parting(const struct draft *draft, const struct node *node,
			   const struct node *anchored)
{
	intent_refuse(node, draft->name, "an alias would be parted from its anchor at ",
		      draft->error);
	node_add_path(&draft->error->message, anchored);
	return false;
}

/* A copy's text takes the place of the original only in a move. */
static bool visit_copy(struct anchor_walk *walk, const struct node *node)
{
	const struct origin *origin = node_origin(node);
	const struct node *anchored = find_missing_anchor(walk, origin->item, !origin->is_moved);
	struct node *original = walk->draft->nodes_by_item[origin->item];

	if (anchored && !(origin->is_moved && origin_if_unchanged(node, &yaml_format)))
		origin_expand_aliases(node);
	else if (anchored)
		return refuse_parting(walk->draft, node, anchored);
	if (origin->is_moved && intent_has(node, INTENT_ADDED) &&
	    intent_has(original, INTENT_REMOVED)) {
		walk->is_passed[origin->item - walk->root] = true;
		intent_of(original)->flags |= INTENT_SHARED;
	}
	return true;
}

/* An anchor that has been removed, and cannot have moved, is left to aliases.h. */
static bool visit(struct anchor_walk *walk, const struct node *node)
{
	uint32_t item = intent_of(node)->item;

	if (item != NO_ITEM && walk->draft->nodes_by_item[item] == node) {
		const struct node *anchored = find_for_old_node(walk, node);

		if (anchored &&
		    (!intent_has(anchored, INTENT_REMOVED) || walk->draft->has_local_copies))
			return refuse_parting(walk->draft, node, anchored);
		walk->is_passed[item - walk->root] = true;
	}
	if (node_origin(node) && node_origin(node)->keeps_aliases && !visit_copy(walk, node))
		return false;
	FOR_CHILDREN (child, node)
		if (!visit(walk, child))
			return false;
	return true;
}

bool anchor_order_check(struct draft *draft, struct node *root)
{
	uint32_t item = intent_of(root)->item;
	struct anchor_walk walk = {draft, item};
	bool ok;

	if (!draft->has_moves && !draft->has_local_copies)
		return true;
	walk.is_passed = mem_zeroed(source_next(draft->source, item) - item, sizeof(bool));
	ok = visit(&walk, root);
	free(walk.is_passed);
	return ok;
}
