#include "model/duplicate_keys.h"

#include "base/hash.h"
#include "base/hash_table.h"
#include "model/expand_aliases.h"
#include "model/source_to_tree.h"

/* Up to this many keys, comparing each with each beats hashing. */
enum { FEW_KEYS = 12 };

/* It saves most calls to memcmp. With its mark, a key is never empty. */
static bool ends_alike(struct str a, struct str b)
{
	return a.len == b.len && a.ptr[a.len - 1] == b.ptr[b.len - 1];
}

static uint32_t find_among_few(const struct source *source, uint32_t mapping)
{
	struct str keys[FEW_KEYS];
	size_t count = 0;

	FOR_VALUES (value, source, mapping) {
		if (source_is_merge_key(source, value - 1))
			continue;
		keys[count] = source_key(source, value - 1);
		for (size_t i = 0; i < count; i++)
			if (ends_alike(keys[i], keys[count]) && str_equal(keys[i], keys[count]))
				return value - 1;
		count++;
	}
	return NO_ITEM;
}

/*
 * A slot holds a key's hash in its upper half and the key's item in its lower half. A struct table
 * would need an entry for each key, and three times the memory.
 */
static uint32_t find_among_many(const struct source *source, uint32_t mapping, size_t total,
				struct arena *scratch)
{
	size_t mask = 31;
	uint64_t *slots;

	while (mask < total + total / 2)
		mask = mask * 2 + 1;
	arena_reset(scratch);
	slots = arena_zeroed(scratch, (mask + 1) * sizeof(*slots));
	FOR_VALUES (value, source, mapping) {
		struct str key = source_key(source, value - 1);
		uint64_t hash = hash_finish(hash_text(0, key)) >> 32;
		size_t at = hash & mask;

		if (source_is_merge_key(source, value - 1))
			continue;
		for (; slots[at]; at = (at + 1) & mask)
			if (slots[at] >> 32 == hash &&
			    str_equal(source_key(source, (uint32_t)slots[at]), key))
				return value - 1;
		slots[at] = hash << 32 | (value - 1);
	}
	return NO_ITEM;
}

uint32_t keys_find_duplicate(const struct source *source, uint32_t mapping, size_t total,
			     struct arena *scratch)
{
	return total <= FEW_KEYS ? find_among_few(source, mapping)
				 : find_among_many(source, mapping, total, scratch);
}

/* The value that a key has got, and from which merge key: NO_ITEM if from the mapping itself. */
struct key_claim {
	struct str key;
	uint32_t value, merge_key;
};

struct merge_check {
	const struct source *source;
	struct arena *arena;
	struct table claims;
	uint32_t merge_key, culprit;
};

static bool hold_the_same(const struct merge_check *check, uint32_t a, uint32_t b)
{
	struct tree_conversion conversion = {.source = check->source, .arena = check->arena};

	return source_resolve(check->source, a) == source_resolve(check->source, b) ||
	       node_equal(source_item_to_tree(&conversion, a), source_item_to_tree(&conversion, b));
}

static void claim(void *context, const struct child *child)
{
	struct merge_check *check = context;
	struct key_claim *claim =
		table_intern(&check->claims, check->arena, source_key(check->source, child->key),
			     sizeof(*claim));

	/* Within one merge key's list, all readers let the first win. */
	if (claim->merge_key == NO_ITEM || claim->merge_key == check->merge_key)
		return;
	if (claim->merge_key && check->culprit == NO_ITEM &&
	    !hold_the_same(check, claim->value, child->value))
		check->culprit = child->key;
	claim->value = child->value;
	claim->merge_key = check->merge_key;
}

static void claim_all(void *context, uint32_t mapping, bool borrowed)
{
	const struct merge_check *check = context;

	(void)borrowed;
	expand_children(check->source, mapping, claim, context);
}

uint32_t keys_find_disagreement(const struct source *source, uint32_t mapping,
				struct arena *scratch, uint32_t *merge_key)
{
	struct merge_check check = {source, scratch, .merge_key = NO_ITEM, .culprit = NO_ITEM};

	arena_reset(scratch);
	FOR_VALUES (value, source, mapping)
		if (!source_is_merge_key(source, value - 1))
			claim(&check, &(struct child){.key = value - 1, .value = value});
	FOR_VALUES (value, source, mapping) {
		if (check.culprit != NO_ITEM || !source_is_merge_key(source, value - 1))
			continue;
		*merge_key = check.merge_key = value - 1;
		expand_merge(source, value, claim_all, &check);
	}
	return check.culprit;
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
