#include "edit/sharing.h"

#include "model/expand.h"
#include "row/path.h"

enum { PATHS_NAMED = 10 };

static bool has(const struct node *node, unsigned flags)
{
	return node && node->flags & flags;
}

/* `key` is a child that the copy would gain, or NULL. */
static void note_unwilling(struct sharing *sharing, const struct node *home,
			   const struct node *copy, const struct str *key)
{
	if (sharing->unwilling_count == 0)
		sharing->anchored = home;
	if (sharing->unwilling_count++ >= PATHS_NAMED)
		return;
	if (sharing->unwilling.len)
		buf_add(&sharing->unwilling, STR(", "));
	node_add_path(&sharing->unwilling, copy);
	if (key)
		path_push(&sharing->unwilling, *key);
}

static void share_value(struct sharing *sharing, const struct node *home, struct node *copy)
{
	if (node_equal(home, copy))
		return;
	if (!sharing->follow)
		note_unwilling(sharing, home, copy, NULL);
	else if (!has(copy, NODE_DIRTY))
		intent_copy(sharing->arena, copy, home);
}

static void share_addition(struct sharing *sharing, const struct node *added, struct node *parent,
			   struct node *twin)
{
	if (twin) {
		share_value(sharing, added, twin);
	} else if (sharing->follow) {
		twin = node_new(sharing->arena, added->key, parent->line);
		twin->flags = NODE_ADDED;
		node_append(sharing->arena, parent, twin);
		intent_copy(sharing->arena, twin, added);
	} else {
		note_unwilling(sharing, added, parent, &added->key);
	}
}

static void share(struct sharing *sharing, const struct node *home, struct node *copy);

/* Both lists begin with the children that the file has, in the same order. */
static void share_children(struct sharing *sharing, const struct node *home, struct node *copy)
{
	struct node *in_step = copy->first;

	for (const struct node *child = home->first; child; child = child->next) {
		struct node *twin = home->type == TYPE_MAP ? node_find(copy, child->key) : in_step;

		if (in_step)
			in_step = in_step->next;
		if (has(child, NODE_ADDED))
			share_addition(sharing, child, copy, twin);
		else if (twin)
			share(sharing, child, twin);
	}
}

/* The two held the same data in the file. A copy that goes away no longer cares. */
static void share(struct sharing *sharing, const struct node *home, struct node *copy)
{
	if (!has(home, NODE_DIRTY) || has(copy, NODE_DELETED))
		return;
	if (has(home, NODE_DELETED)) {
		if (!sharing->follow)
			note_unwilling(sharing, home, copy, NULL);
		else if (!has(copy, NODE_DIRTY))
			intent_remove(copy);
	} else if (has(home, NODE_REWRITTEN | NODE_RETAGGED)) {
		share_value(sharing, home, copy);
	} else if (!has(copy, NODE_REWRITTEN)) {
		share_children(sharing, home, copy);
	}
}

static bool refuse_lost_anchor(struct sharing *sharing, const struct node *home,
			       const struct node *user)
{
	struct buf reason = {0};

	buf_add_cstr(&reason, "cannot be removed: its anchor is still in use at ");
	node_add_path(&reason, user);
	intent_refuse(home, sharing->file, buf_cstr(&reason), sharing->error);
	buf_free(&reason);
	return false;
}

static bool resolve_alias(struct sharing *sharing, struct node *alias)
{
	const struct node *home = sharing->homes[source_resolve(sharing->source, alias->origin)];

	if (!home)
		return true;
	if (has(home, NODE_DELETED)) {
		if (!has(alias, NODE_REWRITTEN | NODE_REVIVED))
			return refuse_lost_anchor(sharing, home, alias);
		intent_mark(alias, NODE_REWRITTEN);
		return true;
	}
	share(sharing, home, alias);
	if (node_equal(home, alias))
		alias->flags |= NODE_SHARED;
	else
		intent_mark(alias, 0);
	return true;
}

/* A mapping that a merge key names. One written right after a << has no node of its own. */
struct provider {
	const struct node *node;
	uint32_t first_item, end_item; /* if its keys live in a node with others: which they are */
};

struct merge {
	struct sharing *sharing;
	struct node *mapping;
	VEC(struct provider) providers;
};

static const struct node *host_of(const struct sharing *sharing, uint32_t mapping)
{
	for (uint32_t at = mapping + 1; at < source_next(sharing->source, mapping); at++)
		if (sharing->homes[at])
			return sharing->homes[at]->parent;
	return NULL;
}

static void add_provider(void *context, uint32_t mapping, bool borrowed)
{
	struct merge *merge = context;
	const struct sharing *sharing = merge->sharing;
	struct provider provider = {sharing->homes[mapping], 0, 0};

	if (!provider.node)
		provider = (struct provider){host_of(sharing, mapping), mapping,
					     source_next(sharing->source, mapping)};
	if (borrowed && provider.node && provider.node != merge->mapping)
		VEC_PUSH(merge->providers, provider);
}

static bool provides(const struct provider *provider, const struct node *child)
{
	return provider->end_item == 0 ||
	       (child->origin > provider->first_item && child->origin < provider->end_item);
}

/* What the merge will bring for a key, once its mappings have changed. */
static const struct node *provided(const struct merge *merge, struct str key)
{
	for (size_t i = 0; i < merge->providers.count; i++) {
		const struct node *child = node_find(merge->providers.at[i].node, key);

		if (child && !has(child, NODE_DELETED) && provides(&merge->providers.at[i], child))
			return child;
	}
	return NULL;
}

static void share_provider(struct merge *merge, const struct provider *provider)
{
	for (const struct node *child = provider->node->first; child; child = child->next) {
		struct node *twin = node_find(merge->mapping, child->key);

		if (!has(child, NODE_DIRTY) || !provides(provider, child) ||
		    (twin && !has(twin, NODE_BORROWED | NODE_ADDED)))
			continue;
		if (has(child, NODE_ADDED) && provided(merge, child->key) == child)
			share_addition(merge->sharing, child, merge->mapping, twin);
		else if (twin && twin->origin == child->origin)
			share(merge->sharing, child, twin);
	}
}

/* A merge cannot leave a key out, so only a mapping that is given anew can lose one. */
static bool settle_merged_key(struct merge *merge, struct node *child)
{
	const struct node *offered = provided(merge, child->key);

	if (!has(child, NODE_DELETED)) {
		if (has(child, NODE_BORROWED | NODE_ADDED) && offered && node_equal(offered, child))
			child->flags |= NODE_SHARED;
		return true;
	}
	if (!offered)
		return true;
	if (!has(merge->mapping, NODE_REVIVED))
		return intent_refuse(child, merge->sharing->file,
				     "cannot be removed: the merge key << would bring it back",
				     merge->sharing->error);
	intent_mark(merge->mapping, NODE_REWRITTEN);
	return true;
}

static bool reconcile(struct merge *merge)
{
	for (size_t i = 0; i < merge->providers.count; i++) {
		const struct provider *provider = &merge->providers.at[i];

		if (has(provider->node, NODE_DELETED) || provider->node->type != TYPE_MAP)
			return refuse_lost_anchor(merge->sharing, provider->node, merge->mapping);
		if (has(provider->node, NODE_DIRTY))
			share_provider(merge, provider);
	}
	for (struct node *child = merge->mapping->first; child; child = child->next)
		if (has(child, NODE_DIRTY) && !settle_merged_key(merge, child))
			return false;
	return true;
}

static bool resolve_merges(struct sharing *sharing, struct node *mapping)
{
	const struct source *source = sharing->source;
	struct merge merge = {sharing, mapping, {0}};
	uint32_t end = source_next(source, mapping->origin);
	bool ok;

	for (uint32_t key = mapping->origin + 1; key < end; key = source_next(source, key + 1))
		if (source_is_merge_key(source, key))
			expand_merge(source, key + 1, add_provider, &merge);
	ok = reconcile(&merge);
	free(merge.providers.at);
	return ok;
}

/* In document order, so that an anchor is settled before anything that uses it. */
static bool resolve(struct sharing *sharing, struct node *node)
{
	const struct item *item = &sharing->source->items.at[node->origin];

	if (item->flags & ITEM_ALIAS)
		return resolve_alias(sharing, node);
	if (has(node, NODE_REWRITTEN))
		return true;
	FOR_CHILDREN (child, node)
		if (!has(child, NODE_ADDED | NODE_BORROWED) && !resolve(sharing, child))
			return false;
	return !(item->flags & ITEM_MERGES) || resolve_merges(sharing, node);
}

static bool refuse_unwilling(struct sharing *sharing)
{
	struct buf reason = {0};

	buf_printf(&reason, "it is shared through an anchor, and the change would also reach %s",
		   buf_cstr(&sharing->unwilling));
	if (sharing->unwilling_count > PATHS_NAMED)
		buf_printf(&reason, " and %zu more", sharing->unwilling_count - PATHS_NAMED);
	buf_add_cstr(&reason, "; make the same change there, or give --follow-aliases");
	intent_refuse(sharing->anchored, sharing->file, buf_cstr(&reason), sharing->error);
	buf_free(&reason);
	return false;
}

bool sharing_resolve(struct sharing *sharing, struct node *root)
{
	bool ok = resolve(sharing, root) &&
		  (sharing->unwilling_count == 0 || refuse_unwilling(sharing));

	buf_free(&sharing->unwilling);
	return ok;
}
