/* For each of many hashes, which entry of either side has it. All zero is empty. */
#ifndef CONFTSV_DIFF_OCCURRENCES_H
#define CONFTSV_DIFF_OCCURRENCES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In place of an entry's number. */
#define ENTRY_NONE UINT32_MAX
#define ENTRY_SEVERAL (UINT32_MAX - 1)

struct tally_slot {
	uint64_t hash; /* 0: free */
	uint32_t old, new;
};

struct tally {
	struct tally_slot *slots;
	size_t count, capacity;
};

/* Makes room for `count` hashes in all, which saves growing step by step. */
void tally_reserve(struct tally *tally, size_t count);

/* The slot of a hash other than 0. A new one has ENTRY_NONE twice. Other slots may move. */
struct tally_slot *tally_enter(struct tally *tally, uint64_t hash);

/* NULL if the hash has not been entered. */
struct tally_slot *tally_find(const struct tally *tally, uint64_t hash);

/* Notes in a slot's `old` or `new` that the entry has the hash. */
static inline void tally_note(uint32_t *holder, uint32_t entry)
{
	*holder = *holder == ENTRY_NONE || *holder == entry ? entry : ENTRY_SEVERAL;
}

/* Whether exactly one entry of each side has the hash. False for NULL and for a free slot. */
static inline bool tally_is_unique(const struct tally_slot *slot)
{
	return slot && slot->hash && slot->old < ENTRY_SEVERAL && slot->new < ENTRY_SEVERAL;
}

void tally_free(struct tally *tally);

#endif
