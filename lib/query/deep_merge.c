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

const struct str *overlay_source_of(const struct overlay *overlay, const struct node *node)
{
	for (; node; node = node->parent) {
		const struct replaced_node *entry = table_find_address(&overlay->sources, node);

		if (entry)
			return &entry->source;
	}
	return NULL;
}

bool overlay_deletes(const struct overlay *overlay, const struct node *value)
{
	return overlay->null_deletes && value && value->type == TYPE_NULL && !node_tag(value).len;
}

void overlay_remove(struct overlay *overlay, const node_list *entries)
{
	struct table gone = {0};
	struct table parents = {0};
	node_list kept = {0};

	for (size_t i = 0; i < entries->count; i++)
		table_intern_address(&gone, overlay->arena, entries->at[i], sizeof(struct str));
	for (size_t i = 0; i < entries->count; i++) {
		struct node *mapping = entries->at[i]->parent;

		if (table_find_address(&parents, mapping))
			continue;
		table_intern_address(&parents, overlay->arena, mapping, sizeof(struct str));
		kept.count = 0;
		FOR_CHILDREN (child, mapping)
			if (!table_find_address(&gone, child))
				VEC_PUSH(kept, child);
		node_set_children(overlay->arena, mapping, kept.at, kept.count);
	}
	free(kept.at);
}

/* Removes the keys that the layer has as nulls. */
static void delete_keys(struct overlay *overlay, struct node *mapping, const struct node *layer)
{
	node_list gone = {0};

	FOR_CHILDREN (child, mapping)
		if (overlay_deletes(overlay, node_find_unmarked(layer, node_key(child))))
			VEC_PUSH(gone, child);
	overlay_remove(overlay, &gone);
	free(gone.at);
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

void overlay_replace(struct overlay *overlay, struct node *node, const struct node *model)
{
	struct replaced_node *entry =
		table_intern_address(&overlay->sources, overlay->arena, node, sizeof(*entry));

	entry->source = overlay->source;
	node_copy_into(overlay->arena, node, model);
	if (overlay->null_deletes)
		delete_new_nulls(overlay, node, model);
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

		if (overlay_deletes(overlay, entry))
			continue;
		if (!child)
			overlay_replace(overlay,
					node_ensure(overlay->arena, mapping, node_key(entry)),
					entry);
		else if (!overlay_merge(overlay, child, entry, error))
			return false;
	}
	return true;
}

/* What a list has under one value of its key. */
struct keyed_item {
	struct str hash;
	struct node *item;
	bool is_repeated, is_in_layer;
};

/* The items of two lists, or the documents of two streams. */
struct keyed_merge {
	struct overlay *overlay;
	struct criteria *criteria;
	node_list items, layer;
	struct node *list; /* NULL for documents, of which new ones are added to `items` */
	struct table by_key;
	struct error *error;
};

static bool has_field(const struct key_field *field, const node_list *items)
{
	for (size_t i = 0; i < items->count; i++)
		if (key_field_find(field, items->at[i]))
			return true;
	return false;
}

static bool has_keyed_item(const struct item_key *key, const node_list *items)
{
	for (size_t i = 0; i < key->fields.count; i++)
		if (has_field(&key->fields.at[i], items))
			return true;
	return false;
}

static bool is_on_either_side(const struct keyed_merge *merge, const struct key_field *field)
{
	return has_field(field, &merge->layer) || has_field(field, &merge->items);
}

/* Without its first field, port,protocol would pair a container's ports by their protocol. */
static bool choose_key(struct keyed_merge *merge)
{
	for (size_t i = 0; i < merge->overlay->list_keys.count; i++) {
		const struct item_key *key = &merge->overlay->list_keys.at[i].key;

		merge->criteria = &merge->overlay->list_keys.at[i];
		if (has_keyed_item(key, &merge->layer) && has_keyed_item(key, &merge->items) &&
		    is_on_either_side(merge, key->fields.at))
			return true;
	}
	return false;
}

static const char *noun_of(const struct keyed_merge *merge)
{
	return merge->list ? "item" : "document";
}

/* All items agree in a misspelt field, so it would pair those that it was meant to keep apart. */
static bool check_spelling(const struct keyed_merge *merge, const struct key_field *field)
{
	size_t count = is_on_either_side(merge, field) ? 0 : merge->layer.count;

	for (size_t i = 0; i < count; i++) {
		struct str nearest = key_field_nearest(field, merge->layer.at[i]);

		if (nearest.len)
			return FAIL(merge->error, merge->overlay->source, merge->layer.at[i]->line,
				    "no %s has '%.*s'; the nearest is '%.*s'", noun_of(merge),
				    STR_ARG(field->name), STR_ARG(nearest));
		FOR_CHILDREN (child, merge->list ? NULL : merge->layer.at[i])
			if (key_field_find(field, child))
				return FAIL(merge->error, merge->overlay->source, child->line,
					    "no document has '%.*s' at its top; it is below '%.*s'",
					    STR_ARG(field->name), STR_ARG(node_key(child)));
	}
	return true;
}

/* NULL if the item has no key. */
static struct keyed_item *entry_for(struct keyed_merge *merge, struct node *item)
{
	uint64_t hash = criteria_hash_key(merge->criteria, item);

	return hash ? table_intern(&merge->by_key, merge->overlay->arena, STR_OF_BYTES(hash),
				   sizeof(struct keyed_item))
		    : NULL;
}

static struct node *append_item(struct keyed_merge *merge)
{
	struct arena *arena = merge->overlay->arena;
	char index[20];

	if (merge->list)
		return node_ensure(arena, merge->list,
				   str_between(index, put_number(index, node_length(merge->list))));
	VEC_PUSH(merge->items, node_new(arena, STR_NONE, 0));
	return merge->items.at[merge->items.count - 1];
}

static bool refuse_repeated(const struct keyed_merge *merge, const struct node *item,
			    bool is_in_layer)
{
	const char *whole = merge->list ? "list" : "stream";

	error_format(merge->error, merge->overlay->source, item->line,
		     is_in_layer ? "this %s has two %ss whose "
				 : "the %s that this one is merged into has two %ss whose ",
		     whole, noun_of(merge));
	item_key_describe(&merge->error->message, &merge->criteria->key, item);
	return false;
}

static bool merge_item(struct keyed_merge *merge, struct node *item)
{
	struct keyed_item *entry = entry_for(merge, item);

	if (!entry)
		return FAIL(merge->error, merge->overlay->source, item->line,
			    "this %s has no '%.*s', by which its %s is merged", noun_of(merge),
			    STR_ARG(merge->criteria->key.fields.at[0].name),
			    merge->list ? "list" : "stream");
	if (entry->is_repeated || entry->is_in_layer)
		return refuse_repeated(merge, item, entry->is_in_layer);
	entry->is_in_layer = true;
	if (entry->item)
		return overlay_merge(merge->overlay, entry->item, item, merge->error);
	overlay_replace(merge->overlay, append_item(merge), item);
	return true;
}

static bool merge_items(struct keyed_merge *merge)
{
	const struct item_key *key = &merge->criteria->key;

	for (size_t i = 0; i < key->fields.count; i++)
		if (!check_spelling(merge, &key->fields.at[i]))
			return false;
	for (size_t i = 0; i < merge->items.count; i++) {
		struct keyed_item *entry = entry_for(merge, merge->items.at[i]);

		if (entry) {
			entry->is_repeated = entry->item != NULL;
			entry->item = merge->items.at[i];
		}
	}
	for (size_t i = 0; i < merge->layer.count; i++)
		if (!merge_item(merge, merge->layer.at[i]))
			return false;
	return true;
}

static bool merge_lists(struct overlay *overlay, struct node *list, const struct node *layer,
			struct error *error)
{
	struct keyed_merge merge = {overlay, .list = list, .error = error};
	bool ok = true;

	FOR_CHILDREN (item, list)
		VEC_PUSH(merge.items, item);
	FOR_CHILDREN (item, layer)
		VEC_PUSH(merge.layer, item);
	if (choose_key(&merge))
		ok = merge_items(&merge);
	else
		overlay_replace(overlay, list, layer);
	free(merge.items.at);
	free(merge.layer.at);
	return ok;
}

bool overlay_merge_documents(struct overlay *overlay, struct criteria *criteria, node_list *roots,
			     const node_list *layer, struct error *error)
{
	struct keyed_merge merge = {overlay, criteria, *roots, *layer, .error = error};
	bool ok = merge_items(&merge);

	*roots = merge.items;
	return ok;
}

bool overlay_merge(struct overlay *overlay, struct node *node, const struct node *layer,
		   struct error *error)
{
	bool same_kind = node->type == layer->type &&
			 (!node_tag(layer).len || str_equal(node_tag(node), node_tag(layer)));

	if (same_kind && node->type == TYPE_MAP)
		return merge_mappings(overlay, node, layer, error);
	if (same_kind && node->type == TYPE_SEQ && overlay->list_keys.count)
		return merge_lists(overlay, node, layer, error);
	overlay_replace(overlay, node, layer);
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
	if (!node_is_collection(copy) || table_find_address(&overlay->sources, copy))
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
