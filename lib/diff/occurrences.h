/*
 * For each of many hashes, which old entry and which new entry has it: none, one or several. All
 * zero is empty.
 *
 * This is not a struct table, because a diff fills one for each step over lists of any length. The
 * hash is the whole key and the slot is the whole entry, which takes less than half the memory, and
 * it is freed after each step, as an arena's could not be.
 */
#ifndef CONFTSV_DIFF_OCCURRENCES_H
#define CONFTSV_DIFF_OCCURRENCES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In place of an entry's number. */
#define ENTRY_NONE UINT32_MAX
#define ENTRY_SEVERAL (UINT32_MAX - 1)

struct occurrence {
	uint64_t hash; /* 0: free */
	uint32_t old, new;
};

struct occurrences {
	struct occurrence *slots;
	size_t count, capacity;
};

/* Makes room for `count` hashes in all, which saves growing step by step. */
void occurrences_reserve(struct occurrences *occurrences, size_t count);

/* The slot of a hash other than 0. A new one has ENTRY_NONE twice. Other slots may move. */
struct occurrence *occurrences_enter(struct occurrences *occurrences, uint64_t hash);

/* NULL if the hash has not been entered. */
struct occurrence *occurrences_find(const struct occurrences *occurrences, uint64_t hash);

/* Records in a slot's `old` or `new` that the entry has the hash. */
static inline void occurrence_note(uint32_t *holder, uint32_t entry)
{
	*holder = *holder == ENTRY_NONE || *holder == entry ? entry : ENTRY_SEVERAL;
}

/* Whether exactly one entry of each side has the hash. False for NULL and for a free slot. */
static inline bool occurrence_is_unique(const struct occurrence *slot)
{
	return slot && slot->hash && slot->old < ENTRY_SEVERAL && slot->new < ENTRY_SEVERAL;
}

void occurrences_free(struct occurrences *occurrences);

#endif
