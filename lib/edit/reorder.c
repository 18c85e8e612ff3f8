#include "edit/reorder.h"


/* The siblings as a ring, by their ranks. The one past the last rank stands for the end. */
struct link {
	uint32_t previous, next;
	uint32_t first_waiting, next_waiting; /* the list of those that go before it */
};

enum { NO_RANK = UINT32_MAX };

static void link_before(struct link *links, uint32_t rank, uint32_t successor)
{
	links[rank].previous = links[successor].previous;
	links[rank].next = successor;
	links[links[successor].previous].next = rank;
	links[successor].previous = rank;
}

static struct link *list_moves(struct draft *draft, const node_list *siblings)
{
	uint32_t end = (uint32_t)siblings->count;
	struct link *links = mem_zeroed((size_t)end + 1, sizeof(*links));

	for (uint32_t rank = 0; rank <= end; rank++) {
		links[rank] = (struct link){rank, rank, NO_RANK, NO_RANK};
		if (rank < end)
			draft_extra(draft, siblings->at[rank])->rank = rank;
	}
	for (uint32_t rank = end; rank--;) {
		struct node *before = draft_node_of(siblings->at[rank])->extra->before;
		uint32_t successor = before ? draft_node_of(before)->extra->rank : end;

		if (!intent_has(siblings->at[rank], INTENT_MOVED))
			continue;
		links[rank].next_waiting = links[successor].first_waiting;
		links[successor].first_waiting = rank;
	}
	return links;
}

/*
 * The entries that stay are linked first. A walk from the end to the start then links, before each
 * entry, those that are to go before it. It comes to those next, so chains of moves resolve too.
 * Entries whose moves form a circle are never reached.
 */
static void link_all(struct link *links, const node_list *siblings)
{
	uint32_t end = (uint32_t)siblings->count;
	uint32_t at = end;

	for (uint32_t rank = 0; rank < end; rank++)
		if (!intent_has(siblings->at[rank], INTENT_MOVED))
			link_before(links, rank, end);
	do {
		for (uint32_t rank = links[at].first_waiting; rank != NO_RANK;
		     rank = links[rank].next_waiting)
			link_before(links, rank, at);
		at = links[at].previous;
	} while (at != end);
}

static bool move_all(struct draft *draft, node_list *siblings)
{
	uint32_t end = (uint32_t)siblings->count;
	struct link *links = list_moves(draft, siblings);
	node_list moved = {0};
	uint32_t stuck = 0;

	link_all(links, siblings);
	while (stuck < end && links[stuck].next != stuck)
		stuck++;
	for (uint32_t rank = links[end].next; rank != end; rank = links[rank].next)
		VEC_PUSH(moved, siblings->at[rank]);
	if (stuck < end)
		intent_refuse(siblings->at[stuck], draft->name,
			      "the moves go round in a circle", draft->error);
	free(links);
	free(siblings->at);
	*siblings = moved;
	return stuck == end;
}

static uint32_t rank_of(const struct node *node)
{
	return draft_node_of(node)->extra->rank;
}

/* An old entry stays if its rank lies between those of the staying entries around it. */
static void find_needless_moves(const node_list *siblings)
{
	size_t next_fixed = 0;
	int64_t last_rank = -1;

	for (size_t i = 0; i < siblings->count; i++) {
		struct node *node = siblings->at[i];

		if (intent_has(node, INTENT_ADDED))
			continue;
		while (next_fixed < siblings->count &&
		       (next_fixed < i ||
			intent_has(siblings->at[next_fixed], INTENT_ADDED | INTENT_MOVED)))
			next_fixed++;
		if (rank_of(node) < last_rank ||
		    (next_fixed < siblings->count &&
		     rank_of(node) > rank_of(siblings->at[next_fixed])))
			continue;
		intent_of(node)->flags &= ~(unsigned)INTENT_MOVED;
		last_rank = rank_of(node);
	}
}

bool reorder_siblings(struct draft *draft, node_list *siblings)
{
	bool has_moves = false;
	size_t kept = 0;

	for (size_t i = 0; i < siblings->count; i++)
		has_moves |= intent_has(siblings->at[i], INTENT_MOVED);
	if (has_moves && !move_all(draft, siblings))
		return false;
	for (size_t i = 0; i < siblings->count; i++) {
		if (intent_has(siblings->at[i], INTENT_REMOVED))
			intent_of(siblings->at[i])->flags &= ~(unsigned)INTENT_MOVED;
		else
			siblings->at[kept++] = siblings->at[i];
	}
	siblings->count = kept;
	if (has_moves)
		find_needless_moves(siblings);
	return true;
}
