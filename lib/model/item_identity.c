#include "model/item_identity.h"

#include "row/stamp.h"

/* The scalars that an item is known by, each as it is written, which may be as an alias. */
struct fields {
	uint64_t keys; /* a hash of the keys that lead to them */
	uint32_t values[3];
};

static const struct item *resolved(const struct source *source, uint32_t index)
{
	return &source->items.at[source_resolve(source, index)];
}

static bool is_scalar(const struct source *source, uint32_t index)
{
	return index != NO_ITEM && !item_is_collection(resolved(source, index));
}

/* Empty for a collection. */
static struct str text_of(const struct source *source, uint32_t index)
{
	return source_text(source, resolved(source, index));
}

static uint32_t find_value(const struct source *source, uint32_t mapping, struct str key)
{
	if (mapping == NO_ITEM || resolved(source, mapping)->type != TYPE_MAP)
		return NO_ITEM;
	mapping = source_resolve(source, mapping);
	FOR_VALUES (value, source, mapping)
		if (str_equal(text_of(source, value - 1), key))
			return value;
	return NO_ITEM;
}

static bool find_name(const struct source *source, uint32_t item, uint32_t *values)
{
	uint32_t metadata;

	values[0] = find_value(source, item, STR("name"));
	if (is_scalar(source, values[0]))
		return true;
	metadata = find_value(source, item, STR("metadata"));
	values[0] = find_value(source, metadata, STR("name"));
	if (is_scalar(source, values[0])) {
		values[1] = find_value(source, metadata, STR("namespace"));
		values[2] = find_value(source, item, STR("kind"));
		return true;
	}
	values[0] = find_value(source, item, STR("id"));
	return is_scalar(source, values[0]);
}

/* The first value that is a scalar, or else the first of all. */
static uint32_t first_field(const struct source *source, uint32_t collection)
{
	FOR_VALUES (value, source, collection)
		if (is_scalar(source, value))
			return value;
	return source_first_value(source, collection);
}

static struct fields find_fields(const struct source *source, uint32_t item)
{
	struct fields fields = {0, {NO_ITEM, NO_ITEM, NO_ITEM}};

	while (item != NO_ITEM && !is_scalar(source, item)) {
		uint32_t collection = source_resolve(source, item);

		if (find_name(source, collection, fields.values))
			return fields;
		item = first_field(source, collection);
		if (item != NO_ITEM && source->items.at[collection].type == TYPE_MAP)
			fields.keys = hash_text(fields.keys, text_of(source, item - 1));
	}
	fields.values[0] = item;
	return fields;
}

static struct labelled_item label(const struct source *source, uint32_t item)
{
	struct fields fields = find_fields(source, item);
	uint64_t hash = fields.keys;

	for (size_t i = 0; i < COUNT_OF(fields.values); i++)
		if (fields.values[i] != NO_ITEM)
			hash = hash_text(hash, text_of(source, fields.values[i]));
	return (struct labelled_item){item, hash | 1};
}

/* If the two have one label, how many of the item's descendants it takes to tell them apart. */
static uint32_t count_to_difference(const struct source *source, struct labelled_item own,
				    struct labelled_item neighbour)
{
	uint32_t a = source_resolve(source, own.item);
	uint32_t b = source_resolve(source, neighbour.item);
	uint32_t count = 0;

	if (own.label != neighbour.label || is_scalar(source, b))
		return 0;
	while (count < source->items.at[a].size)
		if (++count > source->items.at[b].size ||
		    !str_equal(text_of(source, a + count), text_of(source, b + count)))
			break;
	return count;
}

static uint32_t identity_between(const struct source *source, struct labelled_item previous,
				 struct labelled_item own, struct labelled_item next,
				 uint32_t outer)
{
	uint32_t before = count_to_difference(source, own, previous);
	uint32_t after = count_to_difference(source, own, next);
	uint64_t hash = own.label;

	for (uint32_t i = 1; i <= before || i <= after; i++)
		hash = hash_text(hash, text_of(source, source_resolve(source, own.item) + i));
	return stamp_identity_within(outer, hash);
}

uint32_t identity_of_item(const struct source *source, uint32_t sequence, uint32_t item,
			  uint32_t outer, struct identity_cache *cache)
{
	struct labelled_item previous = cache->previous;
	uint32_t next;

	if (is_scalar(source, item))
		return outer;
	next = source_next_value(source, sequence, item);
	cache->previous = cache->next.item == item ? cache->next : label(source, item);
	cache->next = next == NO_ITEM ? (struct labelled_item){0} : label(source, next);
	return identity_between(source, previous, cache->previous, cache->next, outer);
}

static struct labelled_item label_document(const struct source *source, size_t doc)
{
	return doc < source->docs.count ? label(source, source->docs.at[doc].root)
					: (struct labelled_item){0};
}

uint32_t identity_of_document(const struct source *source, size_t doc, struct identity_cache *cache)
{
	struct labelled_item previous = cache->previous;

	if (source->docs.count < 2 || is_scalar(source, source->docs.at[doc].root))
		return 0;
	if (!cache->next.label || cache->next.item != source->docs.at[doc].root) {
		previous = label_document(source, doc ? doc - 1 : SIZE_MAX);
		cache->next = label_document(source, doc);
	}
	*cache = (struct identity_cache){cache->next, label_document(source, doc + 1)};
	return identity_between(source, previous, cache->previous, cache->next, 0);
}

uint32_t identity_of_scalar(struct str text, uint32_t outer)
{
	return stamp_identity_within(outer, hash_text(0, text));
}

bool identity_depends_on(const struct source *source, uint32_t item, uint32_t value)
{
	struct fields fields = find_fields(source, item);

	for (size_t i = 0; i < COUNT_OF(fields.values); i++)
		if (fields.values[i] >= value && fields.values[i] < source_next(source, value))
			return true;
	return false;
}
