#include "query/deep_merge.h"

#include "patch/draft_to_rows.h"
#include "row/path.h"

struct replaced_node {
	struct str address;
	struct str source;
};

struct node *overlay_copy(struct overlay *overlay, const struct node *original)
{
	struct node *copy = node_new(overlay->arena, STR_NONE, 0);

	node_copy_into(overlay->arena, copy, original);
	return copy;
}

void overlay_replace(struct overlay *overlay, struct node *node, const struct node *model)
{
	struct replaced_node *entry =
		node_table_intern(&overlay->sources, overlay->arena, node, sizeof(*entry));

	entry->source = overlay->source;
	node_copy_into(overlay->arena, node, model);
}

const struct str *overlay_source_of(const struct overlay *overlay, const struct node *node)
{
	for (; node; node = node->parent) {
		const struct replaced_node *entry = node_table_find(&overlay->sources, node);

		if (entry)
			return &entry->source;
	}
	return NULL;
}

static bool is_deleting(const struct overlay *overlay, const struct node *entry)
{
	return overlay->null_deletes && entry && entry->type == TYPE_NULL && !node_tag(entry).len;
}

/* Removes the keys that the layer has as nulls. */
static void delete_keys(struct overlay *overlay, struct node *mapping, const struct node *layer)
{
	node_list kept = {0};

	FOR_CHILDREN (child, mapping)
		if (!is_deleting(overlay, node_find_unmarked(layer, node_key(child))))
			VEC_PUSH(kept, child);
	if (kept.count < node_count(mapping))
		node_set_children(overlay->arena, mapping, kept.at, kept.count);
	free(kept.at);
}

/* A null that asks to remove a key must not add one, in a mapping that is new. */
static void delete_new_nulls(struct overlay *overlay, struct node *node, const struct node *layer)
{
	if (node->type != TYPE_MAP)
		return;
	delete_keys(overlay, node, layer);
	FOR_CHILDREN (child, node)
		delete_new_nulls(overlay, child, node_find(layer, node_key(child)));
}

static void take_layer(struct overlay *overlay, struct node *node, const struct node *layer)
{
	overlay_replace(overlay, node, layer);
	if (overlay->null_deletes)
		delete_new_nulls(overlay, node, layer);
}

/* The key 200 of a YAML file is the key "200" of a JSON file, unless the layer has both. */
static struct node *find_key(const struct node *mapping, const struct node *entry)
{
	struct node *child = node_find_unmarked(mapping, node_key(entry));
	const struct node *namesake = child ? node_find(entry->parent, node_key(child)) : NULL;

	return !namesake || namesake == entry ? child : NULL;
}

static bool merge_mappings(struct overlay *overlay, struct node *mapping, const struct node *layer,
			   struct error *error)
{
	if (overlay->null_deletes)
		delete_keys(overlay, mapping, layer);
	FOR_CHILDREN (entry, layer) {
		struct node *child = find_key(mapping, entry);

		if (is_deleting(overlay, entry))
			continue;
		if (!child)
			take_layer(overlay, node_ensure(overlay->arena, mapping, node_key(entry)),
				   entry);
		else if (!overlay_merge(overlay, child, entry, error))
			return false;
	}
	return true;
}

/* What a list has under one value of its key. */
struct keyed_item {
	struct str name;
	struct node *item;
	bool is_repeated, is_in_layer;
};

struct list_merge {
	struct overlay *overlay;
	struct node *list;
	struct buf key; /* as a segment */
	struct table items;
	struct error *error;
};

static const struct node *name_of(const struct list_merge *merge, const struct node *item)
{
	const struct node *name =
		item->type == TYPE_MAP ? node_find_unmarked(item, buf_str(&merge->key)) : NULL;

	return node_has_text(name) ? name : NULL;
}

static bool has_named_item(const struct list_merge *merge, const struct node *list)
{
	FOR_CHILDREN (item, list)
		if (name_of(merge, item))
			return true;
	return false;
}

static bool choose_key(struct list_merge *merge, const struct node *layer)
{
	for (size_t i = 0; i < merge->overlay->list_keys.count; i++) {
		merge->key.len = 0;
		segment_encode(&merge->key, str_from(merge->overlay->list_keys.at[i]), false);
		if (has_named_item(merge, layer) && has_named_item(merge, merge->list))
			return true;
	}
	return false;
}

static struct keyed_item *entry_for(struct list_merge *merge, const struct node *name)
{
	return table_intern(&merge->items, merge->overlay->arena, node_value(name),
			    sizeof(struct keyed_item));
}

static struct node *append_item(struct arena *arena, struct node *list)
{
	struct buf segment = {0};
	struct node *item;

	buf_add_number(&segment, node_length(list));
	item = node_ensure(arena, list, buf_str(&segment));
	buf_free(&segment);
	return item;
}

static bool merge_item(struct list_merge *merge, const struct node *item)
{
	struct overlay *overlay = merge->overlay;
	const struct node *name = name_of(merge, item);
	struct keyed_item *entry = name ? entry_for(merge, name) : NULL;

	if (!entry)
		return FAIL(merge->error, overlay->source, item->line,
			    "this item has no '%.*s', by which its list is merged",
			    STR_ARG(buf_str(&merge->key)));
	if (entry->is_repeated || entry->is_in_layer)
		return FAIL(merge->error, overlay->source, name->line,
			    "%s has two items whose '%.*s' is '%.*s'",
			    entry->is_in_layer ? "this list"
					       : "the list that this one is merged into",
			    STR_ARG(buf_str(&merge->key)), STR_ARG(entry->name));
	entry->is_in_layer = true;
	if (entry->item)
		return overlay_merge(overlay, entry->item, item, merge->error);
	take_layer(overlay, append_item(overlay->arena, merge->list), item);
	return true;
}

static bool merge_items(struct list_merge *merge, const struct node *layer)
{
	FOR_CHILDREN (item, merge->list) {
		const struct node *name = name_of(merge, item);
		struct keyed_item *entry = name ? entry_for(merge, name) : NULL;

		if (entry) {
			entry->is_repeated = entry->item != NULL;
			entry->item = item;
		}
	}
	FOR_CHILDREN (item, layer)
		if (!merge_item(merge, item))
			return false;
	return true;
}

static bool merge_lists(struct overlay *overlay, struct node *list, const struct node *layer,
			struct error *error)
{
	struct list_merge merge = {overlay, list, .error = error};
	bool ok = true;

	if (choose_key(&merge, layer))
		ok = merge_items(&merge, layer);
	else
		take_layer(overlay, list, layer);
	buf_free(&merge.key);
	return ok;
}

bool overlay_merge(struct overlay *overlay, struct node *node, const struct node *layer,
		   struct error *error)
{
	bool same_kind = node->type == layer->type &&
			 (!node_tag(layer).len || str_equal(node_tag(node), node_tag(layer)));

	if (same_kind && node->type == TYPE_MAP)
		return merge_mappings(overlay, node, layer, error);
	if (same_kind && node->type == TYPE_SEQ)
		return merge_lists(overlay, node, layer, error);
	take_layer(overlay, node, layer);
	return true;
}

/* Rows give a replaced collection whole, so its items need not be paired with the old ones. */
static bool replace_in_draft(struct draft *draft, struct node *node, const struct node *copy)
{
	if (node_is_collection(node))
		draft_rewrite(draft, node, TYPE_NULL, STR_NONE, STR_NONE);
	return draft_replace(draft, node, copy);
}

bool overlay_apply(const struct overlay *overlay, struct draft *draft, struct node *node,
		   const struct node *copy)
{
	if (!node_is_collection(copy) || node_table_find(&overlay->sources, copy))
		return node_equal(node, copy) || replace_in_draft(draft, node, copy);
	FOR_CHILDREN (child, overlay->null_deletes ? node : NULL)
		if (!node_find(copy, node_key(child)))
			draft_remove(child);
	FOR_CHILDREN (child, copy) {
		struct node *old = node_find(node, node_key(child));
		struct node *added = old ? NULL : draft_add(draft, node, node_key(child), child);

		if (old ? !overlay_apply(overlay, draft, old, child) : !added)
			return false;
		if (added)
			intent_of(added)->flags |= DRAFT_NUMBERED;
	}
	return true;
}
