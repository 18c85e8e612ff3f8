#include "edit/reorder.h"

#include "base/moves.h"
#include "diff/subsequence.h"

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

static bool any_moves(const node_list *siblings)
{
	for (size_t i = 0; i < siblings->count; i++)
		if (intent_has(siblings->at[i], INTENT_MOVED))
			return true;
	return false;
}

bool reorder_siblings(struct draft *draft, node_list *siblings)
{
	bool has_moves = any_moves(siblings);
	size_t kept = 0;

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

static void list_unmoved(struct draft *draft, struct node *parent, node_list *children)
{
	children->count = 0;
	if (parent && parent->type == TYPE_SEQ)
		node_order_items(draft->arena, parent);
	FOR_CHILDREN (child, parent)
		VEC_PUSH(*children, child);
	for (size_t doc = 0; !parent && doc < draft_count_documents(draft); doc++)
		VEC_PUSH(*children, draft->roots[doc]);
}

void reorder_preview(struct draft *draft, struct node *parent, node_list *children)
{
	list_unmoved(draft, parent, children);
	if (any_moves(children))
		move_all(draft, children);
}

static void set_ranks(struct draft *draft, const node_list *siblings)
{
	for (size_t i = 0; i < siblings->count; i++)
		draft_extra(draft, siblings->at[i])->rank = (uint32_t)i;
}

/* A new entry has no text to disturb, and a key that a merge brings has none that could move. */
static uint64_t cost_of_moving(const struct node *node, uint64_t count)
{
	if (intent_has(node, INTENT_ADDED))
		return 1;
	if (intent_has(node, INTENT_BORROWED))
		return 4 * count * count;
	return intent_has(node, INTENT_MOVED) ? count : 2 * count;
}

/* The ranks are those of the old order. */
static bool *find_staying(const node_list *children, size_t limit)
{
	uint32_t *ranks = mem_zeroed(children->count, sizeof(*ranks));
	uint64_t *costs = mem_zeroed(children->count, sizeof(*costs));
	bool *stays = mem_zeroed(children->count, sizeof(bool));

	for (size_t i = 0; i < children->count; i++) {
		ranks[i] = rank_of(children->at[i]);
		costs[i] = cost_of_moving(children->at[i], children->count);
	}
	subsequence_rising(
		&(struct ranking){ranks, (uint32_t)children->count, (uint32_t)limit, costs}, stays);
	free(ranks);
	free(costs);
	return stays;
}

void reorder_to(struct draft *draft, struct node *parent, const node_list *children)
{
	node_list unmoved = {0};
	bool *stays;

	list_unmoved(draft, parent, &unmoved);
	set_ranks(draft, &unmoved);
	stays = find_staying(children, unmoved.count);
	for (size_t i = 0; i < unmoved.count; i++)
		intent_of(unmoved.at[i])->flags &= ~(unsigned)(INTENT_MOVED | DRAFT_PRECEDED);
	for (size_t i = 0; i < children->count; i++) {
		bool is_last = i + 1 == children->count;

		/* A new key that is given no place would go wherever its format wants it. */
		if (!stays[i] ||
		    (intent_has(children->at[i], INTENT_ADDED) && !is_last && !stays[i + 1]))
			draft_move(draft, children->at[i], is_last ? NULL : children->at[i + 1]);
	}
	free(stays);
	free(unmoved.at);
}
