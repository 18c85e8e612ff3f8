#include "edit/aliases.h"

#include "edit/spread.h"
#include "model/expand_aliases.h"

static bool refuse_lost_anchor(const struct draft *draft, const struct node *home,
			       const struct node *user)
{
	intent_refuse(home, draft->name, "cannot be removed: its anchor is still in use at ",
		      draft->error);
	node_add_path(&draft->error->message, user);
	return false;
}

static bool resolve_alias(struct spread *spread, struct node *alias)
{
	const struct draft *draft = spread->draft;
	const struct node *home =
		draft->nodes_by_item[source_resolve(draft->source, intent_of(alias)->item)];

	if (!home || (!intent_has(home, INTENT_REMOVED) && !intent_changes_value(home) &&
		      !intent_changes_value(alias)))
		return true;
	if (intent_has(home, INTENT_REMOVED)) {
		if (!intent_has(alias, INTENT_REWRITTEN | DRAFT_REVIVED))
			return refuse_lost_anchor(draft, home, alias);
		intent_mark(alias, INTENT_REWRITTEN);
		return true;
	}
	spread_to_copy(spread, home, alias);
	if (spread_equal(spread, home, alias))
		intent_of(alias)->flags |= INTENT_SHARED;
	else
		intent_mark(alias, INTENT_DIRTY_BELOW);
	return true;
}

/* What the merge will bring for a key, once its mappings have changed. */
struct merged_key {
	struct str key;
	struct node *node;
};

struct merge {
	struct spread *spread;
	struct node *mapping;
	struct arena arena;
	struct table by_key;
	node_list offers;
	bool is_dirty; /* one of the merged mappings is */
	const struct node *lost;
};

/* A mapping that is written right after a << has no node: its keys live in the one around it. */
static const struct node *host_of(const struct draft *draft, uint32_t mapping)
{
	for (uint32_t at = mapping + 1; at < source_next(draft->source, mapping); at++)
		if (draft->nodes_by_item[at])
			return draft->nodes_by_item[at]->parent;
	return NULL;
}

static const struct node *provider_of(const struct merge *merge, uint32_t mapping, bool borrowed)
{
	const struct draft *draft = merge->spread->draft;
	const struct node *provider = draft->nodes_by_item[mapping] ? draft->nodes_by_item[mapping]
								    : host_of(draft, mapping);

	return borrowed && provider != merge->mapping ? provider : NULL;
}

static void inspect_provider(void *context, uint32_t mapping, bool borrowed)
{
	struct merge *merge = context;
	const struct node *provider = provider_of(merge, mapping, borrowed);

	merge->is_dirty |= intent_has(provider, INTENT_DIRTY_BELOW);
	if (!merge->lost && provider &&
	    (intent_has(provider, INTENT_REMOVED) || provider->type != TYPE_MAP))
		merge->lost = provider;
}

static void add_offers(void *context, uint32_t mapping, bool borrowed)
{
	struct merge *merge = context;
	const struct draft *draft = merge->spread->draft;

	FOR_CHILDREN (child, provider_of(merge, mapping, borrowed)) {
		uint32_t item = intent_of(child)->item;
		struct merged_key *offer;

		if (!draft->nodes_by_item[mapping] &&
		    (item < mapping || item >= source_next(draft->source, mapping)))
			continue;
		offer = table_intern(&merge->by_key, &merge->arena, node_key(child),
				     sizeof(*offer));
		if (!offer->node)
			offer->node = child;
		if (offer->node == child || !intent_has(child, INTENT_ADDED))
			VEC_PUSH(merge->offers, child);
	}
}

static void each_provider(struct merge *merge, merge_visitor *visit)
{
	const struct source *source = merge->spread->draft->source;

	FOR_VALUES (value, source, intent_of(merge->mapping)->item)
		if (source_is_merge_key(source, value - 1))
			expand_merge(source, value, visit, merge);
}

/* A merge cannot leave a key out, so only a mapping that is given anew can lose one. */
static bool settle_offer(struct merge *merge, const struct node *offered)
{
	struct draft *draft = merge->spread->draft;
	struct node *own = node_find(merge->mapping, node_key(offered));

	if (own) {
		if (intent_has(own, INTENT_BORROWED | INTENT_ADDED) &&
		    intent_has(own, INTENT_DIRTY) &&
		    (!intent_has(own, INTENT_MOVED) || intent_has(offered, INTENT_MOVED)) &&
		    spread_equal(merge->spread, offered, own))
			intent_of(own)->flags |= INTENT_SHARED;
		return true;
	}
	if (merge->spread->unwilling_count)
		return true;
	if (intent_has(merge->mapping, DRAFT_REVIVED)) {
		intent_mark(merge->mapping, INTENT_REWRITTEN);
		return true;
	}
	own = draft_new_node(draft, node_key(offered), offered->line);
	node_append(draft->arena, merge->mapping, own);
	return intent_refuse(own, draft->name,
			     "cannot be removed: the merge key << would bring it back",
			     draft->error);
}

static bool reconcile(struct merge *merge)
{
	each_provider(merge, add_offers);
	if (merge->is_dirty)
		spread_to_merge(merge->spread, &merge->offers, merge->mapping);
	for (size_t i = 0; i < merge->offers.count; i++) {
		const struct merged_key *offer =
			table_find(&merge->by_key, node_key(merge->offers.at[i]));

		if (offer->node == merge->offers.at[i] && !settle_offer(merge, offer->node))
			return false;
	}
	return true;
}

static bool resolve_merges(struct spread *spread, struct node *mapping)
{
	struct merge merge = {spread, mapping};
	bool ok;

	each_provider(&merge, inspect_provider);
	if (merge.lost)
		return refuse_lost_anchor(spread->draft, merge.lost, mapping);
	ok = !(merge.is_dirty || intent_has(mapping, INTENT_DIRTY_BELOW)) || reconcile(&merge);
	arena_free(&merge.arena);
	free(merge.offers.at);
	return ok;
}

/* In document order, so that an anchor is settled before anything that uses it. */
static bool resolve(struct spread *spread, struct node *node)
{
	const struct item *item = &spread->draft->source->items.at[intent_of(node)->item];

	if (item->flags & ITEM_ALIAS)
		return resolve_alias(spread, node);
	if (intent_has(node, INTENT_REWRITTEN))
		return true;
	FOR_CHILDREN (child, node)
		if (!intent_has(child, INTENT_ADDED | INTENT_BORROWED) && !resolve(spread, child))
			return false;
	return !(item->flags & ITEM_MERGES) || resolve_merges(spread, node);
}

bool sharing_resolve(struct draft *draft, struct node *root)
{
	struct spread spread = {draft};

	return spread_finish(&spread, resolve(&spread, root));
}
