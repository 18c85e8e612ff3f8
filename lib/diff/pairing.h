/* Which old entry has become which new one, among the children of two collections or documents. */
#ifndef CONFTSV_DIFF_PAIRING_H
#define CONFTSV_DIFF_PAIRING_H

#include "diff/criteria.h"
#include "diff/occurrences.h"

struct entry_list {
	uint32_t count;
	struct node **nodes;
	uint32_t *partners; /* places in the other list, or ENTRY_NONE */
	uint32_t *indexes;  /* of items, in the file; NULL if a filter has left no gaps */
	bool *is_keyed;     /* pairs by the criteria's key paths alone; NULL if none does */
};

enum entry_kind { ENTRIES_KEYS, ENTRIES_ITEMS, ENTRIES_DOCUMENTS };

struct pairing {
	struct criteria *criteria;
	enum entry_kind kind;
	struct entry_list old, new;
	bool keeps_last; /* the last new entry, if it has a partner, must stay */
	bool *stays;     /* for each new entry, as of the last pairing_choose_stays */
};

/* Both start with no pairs. */
void pairing_of_children(struct pairing *pairing, struct criteria *criteria, const struct node *old,
			 const struct node *new);
void pairing_of_documents(struct pairing *pairing, struct criteria *criteria,
			  struct tree *const *old, size_t old_count, struct tree *const *new,
			  size_t new_count);
void pairing_free(struct pairing *pairing);

/* The index that an item has in its file. For `count`, one past the last. */
uint32_t entry_index(const struct entry_list *list, uint32_t entry);

/* How many of the file's items, hidden or not, stand between entry `start` - 1 and the entry. */
static inline uint32_t entry_distance(const struct entry_list *list, uint32_t start, uint32_t entry)
{
	return entry_index(list, entry) - (start ? entry_index(list, start - 1) + 1 : 0);
}

static inline bool entry_is_keyed(const struct entry_list *list, uint32_t entry)
{
	return list->is_keyed && list->is_keyed[entry];
}

/* An entry is open while it has no partner and may get one by its content or place. */
static inline bool entry_is_open(const struct entry_list *list, uint32_t entry)
{
	return list->partners[entry] == ENTRY_NONE && !entry_is_keyed(list, entry);
}

/* How many have no partner. */
size_t entries_count_unpaired(const struct entry_list *list);

/* Whether both sides have open entries. */
bool pairing_is_open(const struct pairing *pairing);

/* Whether a filter has dropped items from the middle of either side. */
static inline bool pairing_is_partial(const struct pairing *pairing)
{
	return pairing->old.indexes || pairing->new.indexes;
}

/* Whether the new entry has a partner under another key. */
bool pairing_is_rename(const struct pairing *pairing, uint32_t new);

/* Makes the two a pair, unless one has a partner or no row could rename the one to the other. */
void pairing_join(struct pairing *pairing, uint32_t old, uint32_t new);

/* Pairs the entries of each slot that has just one of either side. */
void pairing_join_occurring_once(struct pairing *pairing, const struct occurrences *occurrences);

/* What entries pair by. 0 leaves the entry out. */
typedef uint64_t entry_hasher(struct criteria *criteria, struct node *node);

/* Pairs entries that have no partner and the same hash: the first with the first, and so on. */
void pairing_join_in_order(struct pairing *pairing, entry_hasher *hash);

/* Pairs open entries if no other open one has their hash. */
void pairing_join_unique(struct pairing *pairing, entry_hasher *hash);

/* Chooses the pairs that stay in place, so that the fewest entries, and then lines, must move. */
void pairing_choose_stays(struct pairing *pairing);

/* The open entries between two pairs that stay. */
struct gap {
	VEC(uint32_t) old, new;
	uint32_t old_start, new_start; /* just after the first of the two pairs */
};

typedef void gap_handler(void *context, const struct gap *gap);

/* Settles, and hands over each gap that has open entries on both sides. */
void pairing_visit_gaps(struct pairing *pairing, gap_handler *handle, void *context);

#endif
