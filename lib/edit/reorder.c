#include "edit/reorder.h"

#include "base/moves.h"

static uint32_t rank_of(const struct node *node)
{
	return draft_node_of(node)->extra->rank;
}

static bool move_all(struct draft *draft, node_list *siblings)
{
	uint32_t count = (uint32_t)siblings->count;
	uint32_t *order = arena_alloc(draft->arena, count * sizeof(*order));
	uint32_t stuck;

	for (uint32_t i = 0; i < count; i++)
		draft_extra(draft, siblings->at[i])->rank = i;
	for (uint32_t i = 0; i < count; i++) {
		const struct node *before = draft_node_of(siblings->at[i])->extra->before;

		order[i] = !intent_has(siblings->at[i], INTENT_MOVED) ? MOVE_NONE
			   : before                                   ? rank_of(before)
								      : count;
	}
	stuck = moves_resolve(order, count);
	if (stuck != MOVE_NONE)
		return intent_refuse(siblings->at[stuck], draft->name, MOVES_CIRCLE_MESSAGE,
				     draft->error);
	node_list_permute(siblings, order);
	return true;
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
