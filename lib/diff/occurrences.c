#include "diff/occurrences.h"

#include "base/hash.h"
#include "base/mem.h"

/* The slot that holds the hash, or the free one where it belongs. */
static struct occurrence *probe(const struct occurrences *occurrences, uint64_t hash)
{
	size_t at = (size_t)((hash_finish(hash) >> 32) * occurrences->capacity >> 32);

	while (occurrences->slots[at].hash && occurrences->slots[at].hash != hash)
		at = at + 1 == occurrences->capacity ? 0 : at + 1;
	return &occurrences->slots[at];
}

static bool has_room(const struct occurrences *occurrences, size_t count)
{
	return count < occurrences->capacity / 4 * 3;
}

void occurrences_reserve(struct occurrences *occurrences, size_t count)
{
	struct occurrences old = *occurrences;

	if (has_room(occurrences, count))
		return;
	occurrences->capacity = count + count / 2 + 8;
	occurrences->slots = mem_zeroed(occurrences->capacity, sizeof(*occurrences->slots));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i].hash)
			*probe(occurrences, old.slots[i].hash) = old.slots[i];
	free(old.slots);
}

struct occurrence *occurrences_enter(struct occurrences *occurrences, uint64_t hash)
{
	struct occurrence *slot;

	if (!has_room(occurrences, occurrences->count))
		occurrences_reserve(occurrences, occurrences->count * 2);
	slot = probe(occurrences, hash);
	if (!slot->hash) {
		*slot = (struct occurrence){hash, ENTRY_NONE, ENTRY_NONE};
		occurrences->count++;
	}
	return slot;
}

struct occurrence *occurrences_find(const struct occurrences *occurrences, uint64_t hash)
{
	struct occurrence *slot = occurrences->count ? probe(occurrences, hash) : NULL;

	return slot && slot->hash ? slot : NULL;
}

void occurrences_free(struct occurrences *occurrences)
{
	free(occurrences->slots);
	*occurrences = (struct occurrences){0};
}
