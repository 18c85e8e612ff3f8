#include "model/keys.h"

#include "base/table.h"
#include "model/expand.h"
#include "model/grow.h"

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

/* The value that a key has got, and from which merge key: NO_ITEM if from the mapping itself. */
struct claim {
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
	struct grower grower = {.source = check->source, .arena = check->arena};

	return source_resolve(check->source, a) == source_resolve(check->source, b) ||
	       node_equal(grow_tree(&grower, a), grow_tree(&grower, b));
}

static void claim(void *context, const struct child *child)
{
	struct merge_check *check = context;
	struct claim *claim = table_intern(&check->claims, check->arena,
					   source_key(check->source, child->key), sizeof(*claim));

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
