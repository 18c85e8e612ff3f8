/* Which of a collection's written entries stay, and what is put between them. */
#ifndef CONFTSV_FORMAT_REARRANGEMENT_H
#define CONFTSV_FORMAT_REARRANGEMENT_H

#include "format/intended_tree.h"

#define NO_SLOT SIZE_MAX

/* An entry as the file has it. */
struct slot {
	uint32_t item;     /* its value */
	size_t start, end; /* from its key or dash to its value's end */
	bool removed, moved;
};

/* An entry that is new, or comes from another place. */
struct insertion {
	const struct node *node;
	size_t from;   /* its slot, or NO_SLOT */
	size_t before; /* a slot that stays, or the number of slots for the end */
};

/* Slots are in the file's order, and insertions in the new one. Not all slots may move. */
struct rearrangement {
	VEC(struct slot) slots;
	VEC(struct insertion) insertions;
};

static inline bool slot_stays(const struct slot *slot)
{
	return !slot->removed && !slot->moved;
}

/* `node` is the collection's intended node, or NULL for the value of a merge key. */
struct rearrangement rearrangement_of(const struct splicing *splicing, uint32_t collection,
				      const struct node *node);
void rearrangement_free(struct rearrangement *plan);

/* Whether any entry is removed, moved or added. */
bool rearrangement_is_needed(const struct rearrangement *plan);

#endif
