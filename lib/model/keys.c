#include "model/keys.h"

#include "base/table.h"

/* Up to this many keys, comparing each with each beats hashing. */
enum { FEW_KEYS = 12 };

static bool is_among(const struct str *keys, size_t count, struct str key)
{
	for (size_t i = 0; i < count; i++)
		if (str_equal(keys[i], key))
			return true;
	return false;
}

uint32_t keys_find_duplicate(const struct source *source, uint32_t mapping, size_t total,
			     struct arena *scratch)
{
	uint32_t end = source_next(source, mapping);
	struct table seen = {0};
	struct str *keys;
	size_t count = 0;

	arena_reset(scratch);
	keys = arena_alloc(scratch, total * sizeof(*keys));
	if (total > FEW_KEYS)
		table_reserve(&seen, scratch, total);
	for (uint32_t at = mapping + 1; at < end; at = source_next(source, at + 1)) {
		if (source_is_merge_key(source, at))
			continue;
		keys[count] = source_key(source, at);
		if (total > FEW_KEYS ? table_add(&seen, scratch, &keys[count]) != NULL
				     : is_among(keys, count, keys[count]))
			return at;
		count++;
	}
	return NO_ITEM;
}

static enum type type_at(const struct source *source, uint32_t index)
{
	return source->items.at[source_resolve(source, index)].type;
}

bool keys_can_merge(const struct source *source, uint32_t value)
{
	uint32_t list = source_resolve(source, value);

	if (type_at(source, list) != TYPE_SEQ)
		return type_at(source, list) == TYPE_MAP;
	for (uint32_t at = list + 1; at < source_next(source, list); at = source_next(source, at))
		if (type_at(source, at) != TYPE_MAP)
			return false;
	return true;
}
