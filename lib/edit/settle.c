#include "edit/settle.h"

#include "edit/aliases.h"
#include "edit/anchor_order.h"
#include "edit/document_ranges.h"
#include "edit/reorder.h"

static void rename_child(struct draft *draft, struct node *child)
{
	const struct draft_extra *extra = draft_node_of(child)->extra;

	if (!extra || !extra->new_key.ptr || str_equal(extra->new_key, node_key(child)))
		return;
	node_set_key(draft->arena, child, extra->new_key);
	intent_of(child)->flags |= INTENT_RENAMED;
}

static bool check_distinct_keys(struct draft *draft, const struct node *mapping)
{
	struct table seen = {0};

	FOR_CHILDREN (child, mapping)
		if (!table_add_key(&seen, draft->arena, node_key(child)))
			return intent_refuse(child, draft->name,
					     "a rename would give the mapping this key twice",
					     draft->error);
	return true;
}

static bool rearrange(struct draft *draft, struct node *parent)
{
	node_list children = {0};
	bool renames = false;
	bool ok;

	if (parent->type == TYPE_SEQ)
		node_order_items(draft->arena, parent);
	FOR_CHILDREN (child, parent)
		VEC_PUSH(children, child);
	ok = reorder_siblings(draft, &children);
	for (size_t i = 0; ok && i < children.count; i++) {
		rename_child(draft, children.at[i]);
		if (intent_has(children.at[i], DRAFT_PRECEDED))
			intent_of(children.at[i])->flags |= INTENT_MOVED;
		renames |= intent_has(children.at[i], INTENT_RENAMED);
	}
	if (ok && children.count < node_count(parent))
		intent_mark(parent, INTENT_DIRTY_BELOW);
	if (ok)
		node_set_children(draft->arena, parent, children.at, children.count);
	free(children.at);
	return ok && (!renames || check_distinct_keys(draft, parent));
}

static bool needs_rearranging(const struct node *parent)
{
	FOR_CHILDREN (child, parent)
		if (intent_has(child, INTENT_ADDED | INTENT_REMOVED | INTENT_MOVED) ||
		    (draft_node_of(child)->extra && draft_node_of(child)->extra->new_key.ptr))
			return true;
	return false;
}

static bool settle_node(struct draft *draft, struct node *node)
{
	const struct node *value = draft_value(node);

	if (intent_has(node, INTENT_REMOVED))
		return true;
	if (value != node)
		draft_rewrite(draft, node, value->type, node_tag(value), node_value(value));
	if (needs_rearranging(node) && !rearrange(draft, node))
		return false;
	if (intent_has(node, INTENT_ADDED | INTENT_REWRITTEN | INTENT_RETAGGED | INTENT_RENAMED) ||
	    (node->parent && intent_has(node, INTENT_MOVED)))
		intent_mark(node, 0);
	FOR_CHILDREN (child, node)
		if (intent_has(child, DRAFT_TOUCHED) && !settle_node(draft, child))
			return false;
	return true;
}

static bool settle_document(struct draft *draft, struct node *root)
{
	if (!intent_has(root, DRAFT_TOUCHED))
		return true;
	if (!settle_node(draft, root))
		return false;
	return !draft->source || !draft->source->has_aliases || intent_has(root, INTENT_ADDED) ||
	       !intent_has(root, INTENT_DIRTY) ||
	       (anchor_order_check(draft, root) && aliases_resolve(draft, root));
}

bool draft_settle(struct draft *draft)
{
	if (draft->is_settled)
		return true;
	draft->is_settled = true;
	for (size_t doc = 0; draft->roots && doc < draft_count_documents(draft); doc++)
		if (!settle_document(draft, draft->roots[doc]))
			return false;
	for (size_t i = 0; i < draft->new_roots.count; i++)
		if (!settle_document(draft, draft->new_roots.at[i]))
			return false;
	return !draft->source || document_ranges_find(draft);
}
