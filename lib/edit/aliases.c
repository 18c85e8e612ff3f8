#include "edit/aliases.h"

#include "model/expand_aliases.h"

/* The changes at anchors, on their way to the copies. */
struct propagation {
	struct draft *draft;
	struct buf unasked; /* paths that would change although no change names them */
	size_t unasked_count;
	const struct node *anchored; /* the change that would reach the first of them */
};

enum { PATHS_NAMED = 10 };

static void propagate_to_copy(struct propagation *propagation, const struct node *anchored,
			      struct node *copy);

static bool follows(const struct propagation *propagation)
{
	return propagation->draft->options->follow_aliases;
}

/* `gained` is a child that the copy would gain, or NULL. */
static void note_unasked(struct propagation *propagation, const struct node *anchored,
			 const struct node *copy, const struct node *gained)
{
	if (propagation->unasked_count == 0)
		propagation->anchored = anchored;
	if (propagation->unasked_count++ >= PATHS_NAMED)
		return;
	if (propagation->unasked.len)
		buf_add(&propagation->unasked, STR(", "));
	node_add_path(&propagation->unasked, copy);
	if (gained)
		path_push(&propagation->unasked, node_key(gained));
}

/* The order of keys counts only if some have been moved. */
static bool are_equal(const struct propagation *propagation, const struct node *anchored,
		      const struct node *copy)
{
	return (propagation->draft->has_moves ? node_equal_in_order : node_equal)(anchored, copy);
}

static void take_value(struct draft *draft, struct node *node, const struct node *model)
{
	draft_rewrite(draft, node, model->type, node_tag(model), node_value(model));
	intent_mark(node, 0);
	FOR_CHILDREN (child, model) {
		struct node *copy = draft_new_node(draft, node_key(child), node->line);

		node_append(draft->arena, node, copy);
		take_value(draft, copy, child);
	}
}

/* A value that was asked for stays. If it equals the old one, it now needs text of its own. */
static void propagate_value(struct propagation *propagation, const struct node *anchored,
			    struct node *copy)
{
	if (are_equal(propagation, anchored, copy))
		return;
	if (!follows(propagation))
		note_unasked(propagation, anchored, copy, NULL);
	else if (intent_changes_value(copy))
		return;
	else if (intent_has(copy, DRAFT_PINNED))
		intent_mark(copy, INTENT_REWRITTEN);
	else
		take_value(propagation->draft, copy, anchored);
}

/* The children of a copy, while they are held against those that they are copies of. */
struct copy_pairing {
	struct propagation *propagation;
	struct node *copy;
	bool is_merge;
	bool has_own_order;      /* some of them are added or moved */
	node_list by_item;       /* the copy's old children */
	bool *is_paired;         /* for each of those */
	node_list paired;        /* the copy's children in the order of the originals */
	struct node *next_added; /* in a sequence, new items pair in their order */
};

static int compare_items(const void *left, const void *right)
{
	uint32_t a = intent_of(*(struct node *const *)left)->item;
	uint32_t b = intent_of(*(struct node *const *)right)->item;

	return (a > b) - (a < b);
}

static struct node *pair_old(struct copy_pairing *pairing, const struct node *original)
{
	struct node **found = pairing->by_item.count ? bsearch(&original, pairing->by_item.at,
							       pairing->by_item.count,
							       sizeof(*found), compare_items)
						     : NULL;

	if (!found || pairing->is_paired[found - pairing->by_item.at])
		return NULL;
	pairing->is_paired[found - pairing->by_item.at] = true;
	return *found;
}

/* Where aliases follow, an item that only the copy gets is no counterpart: both items land. */
static struct node *pair_new(struct copy_pairing *pairing, const struct node *original)
{
	struct node *item = pairing->next_added;

	if (pairing->copy->type == TYPE_MAP)
		return node_find(pairing->copy, node_key(original));
	while (item && !intent_has(item, INTENT_ADDED))
		item = node_next(item);
	if (item && (!intent_has(item, DRAFT_TOUCHED) ||
		     (follows(pairing->propagation) && !node_equal(item, original))))
		return NULL;
	pairing->next_added = item ? node_next(item) : NULL;
	return item;
}

/* A copy that has been given a whole value gains no entry from its anchor, and keeps its keys. */
static bool keeps_its_entries(const struct copy_pairing *pairing)
{
	return follows(pairing->propagation) && intent_has(pairing->copy, DRAFT_REPLACED) &&
	       intent_has(pairing->copy, DRAFT_PINNED);
}

static struct node *propagate_addition(struct copy_pairing *pairing, const struct node *added)
{
	struct propagation *propagation = pairing->propagation;
	struct node *counterpart = pair_new(pairing, added);

	if (counterpart) {
		if (!pairing->is_merge || intent_has(counterpart, INTENT_BORROWED | INTENT_ADDED))
			propagate_value(propagation, added, counterpart);
		return intent_has(counterpart, INTENT_ADDED) ? counterpart : NULL;
	}
	if (!follows(propagation)) {
		note_unasked(propagation, added, pairing->copy, added);
		return NULL;
	}
	if (keeps_its_entries(pairing))
		return NULL;
	counterpart = draft_new_node(propagation->draft, node_key(added), pairing->copy->line);
	node_append(propagation->draft->arena, pairing->copy, counterpart);
	take_value(propagation->draft, counterpart, added);
	return counterpart;
}

/* The order of merged keys is the anchor's alone, so a move there needs no consent. */
static void propagate_entry(struct copy_pairing *pairing, const struct node *anchored,
			    struct node *counterpart)
{
	struct propagation *propagation = pairing->propagation;
	bool renames = intent_has(anchored, INTENT_RENAMED) &&
		       !str_equal(node_key(anchored), node_key(counterpart));
	bool moves = !pairing->is_merge && intent_has(anchored, INTENT_MOVED) &&
		     !intent_has(counterpart, INTENT_MOVED);

	if (keeps_its_entries(pairing))
		renames = moves = false;
	if ((renames || moves) && !follows(propagation))
		note_unasked(propagation, anchored, counterpart, NULL);
	else if (renames && !intent_has(counterpart, INTENT_RENAMED))
		node_set_key(propagation->draft->arena, counterpart, node_key(anchored));
	if (renames || moves)
		intent_mark(counterpart, renames ? INTENT_RENAMED : INTENT_MOVED);
	propagate_to_copy(propagation, anchored, counterpart);
}

static void propagate_removal(struct copy_pairing *pairing, struct node *counterpart)
{
	const struct node *anchored =
		pairing->propagation->draft->nodes_by_item[intent_of(counterpart)->item];

	if (pairing->is_merge && !intent_has(anchored, INTENT_REMOVED))
		return;
	if (!follows(pairing->propagation)) {
		note_unasked(pairing->propagation, anchored ? anchored : counterpart, counterpart,
			     NULL);
	} else if (intent_has(counterpart, DRAFT_PINNED) &&
		   !intent_has(counterpart, INTENT_DIRTY)) {
		intent_mark(counterpart, INTENT_REWRITTEN);
	} else if (!intent_has(counterpart, INTENT_DIRTY)) {
		draft_remove(counterpart);
		intent_mark(counterpart, 0);
	}
}

/* Only the copies that are made here lack DRAFT_TOUCHED among the new nodes. */
static bool has_followed(const struct node *node)
{
	return intent_has(node, INTENT_ADDED) && !intent_has(node, DRAFT_TOUCHED);
}

/* Adds the new items that have followed the anchor and stand there from `rank` on. */
static void add_followers(const struct copy_pairing *pairing, size_t rank, node_list *children)
{
	for (; rank < pairing->paired.count && has_followed(pairing->paired.at[rank]); rank++)
		VEC_PUSH(*children, pairing->paired.at[rank]);
}

/* Keeps the copy's own order, and puts each item that follows after the one that it follows. */
static void interleave_items(const struct copy_pairing *pairing, node_list *children)
{
	struct draft *draft = pairing->propagation->draft;

	FOR_CHILDREN (child, pairing->copy)
		draft_extra(draft, child)->rank = UINT32_MAX;
	for (size_t i = 0; i < pairing->paired.count; i++)
		draft_extra(draft, pairing->paired.at[i])->rank = (uint32_t)i + 1;
	add_followers(pairing, 0, children);
	FOR_CHILDREN (child, pairing->copy) {
		if (has_followed(child) || intent_has(child, INTENT_REMOVED))
			continue;
		VEC_PUSH(*children, child);
		add_followers(pairing, draft_node_of(child)->extra->rank, children);
	}
}

/* The copy takes the order of the originals if it has no other children. */
static void relink(struct copy_pairing *pairing)
{
	node_list children = {0};
	bool takes_order;

	if (pairing->copy->type == TYPE_SEQ)
		interleave_items(pairing, &children);
	else
		FOR_CHILDREN (child, pairing->copy)
			if (!intent_has(child, INTENT_REMOVED))
				VEC_PUSH(children, child);
	takes_order = !pairing->is_merge && !keeps_its_entries(pairing) &&
		      !pairing->has_own_order && pairing->paired.count == children.count;
	node_set_children(pairing->propagation->draft->arena, pairing->copy,
			  takes_order ? pairing->paired.at : children.at, children.count);
	free(children.at);
}

static void start_pairing(struct copy_pairing *pairing)
{
	FOR_CHILDREN (child, pairing->copy) {
		pairing->has_own_order |= intent_has(child, INTENT_MOVED | INTENT_ADDED);
		if (pairing->is_merge ? intent_has(child, INTENT_BORROWED)
				      : !intent_has(child, INTENT_ADDED))
			VEC_PUSH(pairing->by_item, child);
	}
	if (pairing->by_item.count)
		qsort(pairing->by_item.at, pairing->by_item.count, sizeof(struct node *),
		      compare_items);
	pairing->is_paired = mem_zeroed(pairing->by_item.count, sizeof(bool));
	pairing->next_added = pairing->has_own_order ? node_first(pairing->copy) : NULL;
}

static void propagate_children(struct copy_pairing *pairing, const node_list *originals)
{
	start_pairing(pairing);
	for (size_t i = 0; i < originals->count; i++) {
		const struct node *original = originals->at[i];
		bool is_new = intent_has(original, INTENT_ADDED);
		struct node *counterpart = is_new ? propagate_addition(pairing, original)
						  : pair_old(pairing, original);

		if (counterpart && !is_new)
			propagate_entry(pairing, original, counterpart);
		if (counterpart)
			VEC_PUSH(pairing->paired, counterpart);
	}
	for (size_t i = 0; i < pairing->by_item.count; i++)
		if (!pairing->is_paired[i])
			propagate_removal(pairing, pairing->by_item.at[i]);
	if (follows(pairing->propagation))
		relink(pairing);
	free(pairing->by_item.at);
	free(pairing->is_paired);
	free(pairing->paired.at);
}

/* The two held the same data in the file. */
static void propagate_to_copy(struct propagation *propagation, const struct node *anchored,
			      struct node *copy)
{
	node_list originals = {0};

	if (intent_has(anchored, INTENT_REWRITTEN | INTENT_RETAGGED)) {
		propagate_value(propagation, anchored, copy);
	} else if (intent_has(anchored, INTENT_DIRTY_BELOW) &&
		   !intent_has(copy, INTENT_REWRITTEN)) {
		FOR_CHILDREN (child, anchored)
			VEC_PUSH(originals, child);
		propagate_children(&(struct copy_pairing){propagation, copy}, &originals);
		free(originals.at);
	}
}

static void propagate_to_merge(struct propagation *propagation, const node_list *merged,
			       struct node *mapping)
{
	propagate_children(&(struct copy_pairing){propagation, mapping, .is_merge = true}, merged);
}

static bool refuse_unasked(struct propagation *propagation, bool is_fine)
{
	struct buf *message = &propagation->draft->error->message;

	if (is_fine && propagation->unasked_count) {
		is_fine = intent_refuse(
			propagation->anchored, propagation->draft->name,
			"it is shared through an anchor, and the change would also reach ",
			propagation->draft->error);
		buf_add(message, buf_str(&propagation->unasked));
		if (propagation->unasked_count > PATHS_NAMED)
			buf_printf(message, " and %zu more",
				   propagation->unasked_count - PATHS_NAMED);
		buf_add_cstr(message, "; make the same change there, or give --follow-aliases");
	}
	buf_free(&propagation->unasked);
	return is_fine;
}

static bool refuse_lost_anchor(const struct draft *draft, const struct node *anchored,
			       const struct node *user)
{
	intent_refuse(anchored, draft->name, "cannot be removed: its anchor is still in use at ",
		      draft->error);
	node_add_path(&draft->error->message, user);
	return false;
}

/* It is removed here, but its anchor is written in another place (edit/anchor_order.h). */
static bool has_moved_away(const struct node *anchored)
{
	return intent_has(anchored, INTENT_REMOVED) && intent_has(anchored, INTENT_SHARED);
}

static bool resolve_alias(struct propagation *propagation, struct node *alias)
{
	const struct draft *draft = propagation->draft;
	const struct node *anchored =
		draft->nodes_by_item[source_resolve(draft->source, intent_of(alias)->item)];

	if (!anchored || (!intent_has(anchored, INTENT_REMOVED) &&
			  !intent_changes_value(anchored) && !intent_changes_value(alias)))
		return true;
	if (has_moved_away(anchored) && !intent_changes_value(alias))
		return true;
	if (intent_has(anchored, INTENT_REMOVED)) {
		if (!intent_has(alias, INTENT_REWRITTEN | DRAFT_REPLACED))
			return refuse_lost_anchor(draft, anchored, alias);
		intent_mark(alias, INTENT_REWRITTEN);
		return true;
	}
	propagate_to_copy(propagation, anchored, alias);
	if (are_equal(propagation, anchored, alias))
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
	struct propagation *propagation;
	struct node *mapping;
	struct arena arena;
	struct table by_key;
	node_list merged;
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
	const struct draft *draft = merge->propagation->draft;
	const struct node *provider = draft->nodes_by_item[mapping] ? draft->nodes_by_item[mapping]
								    : host_of(draft, mapping);

	return borrowed && provider != merge->mapping ? provider : NULL;
}

static void inspect_provider(void *context, uint32_t mapping, bool borrowed)
{
	struct merge *merge = context;
	const struct node *provider = provider_of(merge, mapping, borrowed);

	merge->is_dirty |= intent_has(provider, INTENT_DIRTY_BELOW);
	if (!merge->lost && provider && !has_moved_away(provider) &&
	    (intent_has(provider, INTENT_REMOVED) || provider->type != TYPE_MAP))
		merge->lost = provider;
}

static void list_merged_keys(void *context, uint32_t mapping, bool borrowed)
{
	struct merge *merge = context;
	const struct draft *draft = merge->propagation->draft;

	FOR_CHILDREN (child, provider_of(merge, mapping, borrowed)) {
		uint32_t item = intent_of(child)->item;
		struct merged_key *key;

		if (!draft->nodes_by_item[mapping] &&
		    (item < mapping || item >= source_next(draft->source, mapping)))
			continue;
		key = table_intern(&merge->by_key, &merge->arena, node_key(child), sizeof(*key));
		if (!key->node)
			key->node = child;
		if (key->node == child || !intent_has(child, INTENT_ADDED))
			VEC_PUSH(merge->merged, child);
	}
}

static void each_provider(struct merge *merge, merge_visitor *visit)
{
	const struct source *source = merge->propagation->draft->source;

	FOR_VALUES (value, source, intent_of(merge->mapping)->item)
		if (source_is_merge_key(source, value - 1))
			expand_merge(source, value, visit, merge);
}

/* A merge cannot leave a key out, so only a mapping that is given anew can lose one. */
static bool settle_merged_key(struct merge *merge, const struct node *brought)
{
	struct draft *draft = merge->propagation->draft;
	struct node *own = node_find(merge->mapping, node_key(brought));

	if (own) {
		if (intent_has(own, INTENT_BORROWED | INTENT_ADDED) &&
		    intent_has(own, INTENT_DIRTY) &&
		    (!intent_has(own, INTENT_MOVED) || intent_has(brought, INTENT_MOVED)) &&
		    are_equal(merge->propagation, brought, own))
			intent_of(own)->flags |= INTENT_SHARED;
		return true;
	}
	if (merge->propagation->unasked_count)
		return true;
	if (intent_has(merge->mapping, DRAFT_REPLACED)) {
		intent_mark(merge->mapping, INTENT_REWRITTEN);
		return true;
	}
	own = draft_new_node(draft, node_key(brought), brought->line);
	node_append(draft->arena, merge->mapping, own);
	return intent_refuse(own, draft->name,
			     "cannot be removed: the merge key << would bring it back",
			     draft->error);
}

static bool reconcile(struct merge *merge)
{
	each_provider(merge, list_merged_keys);
	if (merge->is_dirty)
		propagate_to_merge(merge->propagation, &merge->merged, merge->mapping);
	for (size_t i = 0; i < merge->merged.count; i++) {
		const struct merged_key *key =
			table_find(&merge->by_key, node_key(merge->merged.at[i]));

		if (key->node == merge->merged.at[i] && !settle_merged_key(merge, key->node))
			return false;
	}
	return true;
}

static bool resolve_merges(struct propagation *propagation, struct node *mapping)
{
	struct merge merge = {propagation, mapping};
	bool ok;

	each_provider(&merge, inspect_provider);
	if (merge.lost)
		return refuse_lost_anchor(propagation->draft, merge.lost, mapping);
	ok = !(merge.is_dirty || intent_has(mapping, INTENT_DIRTY_BELOW)) || reconcile(&merge);
	arena_free(&merge.arena);
	free(merge.merged.at);
	return ok;
}

/* In document order, so that an anchor is settled before anything that uses it. */
static bool resolve(struct propagation *propagation, struct node *node)
{
	const struct item *item = &propagation->draft->source->items.at[intent_of(node)->item];

	if (item->flags & ITEM_ALIAS)
		return resolve_alias(propagation, node);
	if (intent_has(node, INTENT_REWRITTEN))
		return true;
	FOR_CHILDREN (child, node)
		if (!intent_has(child, INTENT_ADDED | INTENT_BORROWED) &&
		    !resolve(propagation, child))
			return false;
	return !(item->flags & ITEM_MERGES) || resolve_merges(propagation, node);
}

bool aliases_resolve(struct draft *draft, struct node *root)
{
	struct propagation propagation = {draft};

	return refuse_unasked(&propagation, resolve(&propagation, root));
}
