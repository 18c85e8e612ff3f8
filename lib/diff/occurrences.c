#include "diff/occurrences.h"

#include "base/hash.h"
#include "base/mem.h"

/* The slot that holds the hash, or the free one where it belongs. */
static struct tally_slot *probe(const struct tally *tally, uint64_t hash)
{
	size_t at = (size_t)((hash_finish(hash) >> 32) * tally->capacity >> 32);

	while (tally->slots[at].hash && tally->slots[at].hash != hash)
		at = at + 1 == tally->capacity ? 0 : at + 1;
	return &tally->slots[at];
}

static bool has_room(const struct tally *tally, size_t count)
{
	return count < tally->capacity / 4 * 3;
}

void tally_reserve(struct tally *tally, size_t count)
{
	struct tally old = *tally;

	if (has_room(tally, count))
		return;
	tally->capacity = count + count / 2 + 8;
	tally->slots = mem_zeroed(tally->capacity, sizeof(*tally->slots));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i].hash)
			*probe(tally, old.slots[i].hash) = old.slots[i];
	free(old.slots);
}

struct tally_slot *tally_enter(struct tally *tally, uint64_t hash)
{
	struct tally_slot *slot;

	if (!has_room(tally, tally->count))
		tally_reserve(tally, tally->count * 2);
	slot = probe(tally, hash);
	if (!slot->hash) {
		*slot = (struct tally_slot){hash, ENTRY_NONE, ENTRY_NONE};
		tally->count++;
	}
	return slot;
}

struct tally_slot *tally_find(const struct tally *tally, uint64_t hash)
{
	struct tally_slot *slot = tally->count ? probe(tally, hash) : NULL;

	return slot && slot->hash ? slot : NULL;
}

void tally_free(struct tally *tally)
{
	free(tally->slots);
	*tally = (struct tally){0};
}
