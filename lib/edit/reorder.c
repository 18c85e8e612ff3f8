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

static struct link *find_waiting(struct draft *draft, const node_list *siblings)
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

/* From the end backwards, each entry in the ring draws in those that wait for it. */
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
	struct link *links = find_waiting(draft, siblings);
	node_list moved = {0};
	uint32_t stuck = 0;

	link_all(links, siblings);
	while (stuck < end && links[stuck].next != stuck)
		stuck++;
	for (uint32_t rank = links[end].next; rank != end; rank = links[rank].next)
		VEC_PUSH(moved, siblings->at[rank]);
	if (stuck < end)
		intent_refuse(siblings->at[stuck], draft->name,
			      "the before rows go round in a circle", draft->error);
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

bool order_siblings(struct draft *draft, node_list *siblings)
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

/* /responses/429 under a missing parent most likely means a key, which a list would lose. */
static bool check_items(struct draft *draft, const struct node *sequence)
{
	const struct node *first = node_first(sequence);
	struct position position;
	size_t length = 0;

	if (intent_has(sequence, INTENT_ADDED | INTENT_REWRITTEN) &&
	    segment_is_index(node_key(first)) && !str_is(node_key(first), "0")) {
		intent_refuse(
			first, draft->name,
			"a new sequence starts at index 0; for a key, write ~:", draft->error);
		buf_add(&draft->error->message, node_key(first));
		return false;
	}
	FOR_CHILDREN (item, sequence)
		length += !intent_has(item, INTENT_ADDED);
	FOR_CHILDREN (item, sequence)
		if (position_parse(node_key(item), &position) && position.rank &&
		    position.index > length)
			return intent_refuse(
				item, draft->name,
				"the sequence has no such item for a new one to go before",
				draft->error);
	return true;
}

static void rename_child(struct draft *draft, struct node *child)
{
	const struct draft_extra *extra = draft_node_of(child)->extra;

	if (!extra || !extra->new_key.ptr || str_equal(extra->new_key, node_key(child)))
		return;
	node_set_key(draft->arena, child, extra->new_key);
	intent_of(child)->flags |= INTENT_RENAMED;
}

static bool check_distinct_keys(struct draft *draft, const struct node *mapping)
{
	struct table seen = {0};

	FOR_CHILDREN (child, mapping) {
		size_t known = seen.count;

		table_intern(&seen, draft->arena, node_key(child), sizeof(struct str));
		if (seen.count == known)
			return intent_refuse(child, draft->name,
					     "a rename would give the mapping this key twice",
					     draft->error);
	}
	return true;
}

static bool rearrange(struct draft *draft, struct node *parent)
{
	node_list children = {0};
	bool renames = false;
	bool ok;

	if (parent->type == TYPE_SEQ) {
		node_order_items(draft->arena, parent);
		if (!check_items(draft, parent))
			return false;
	}
	FOR_CHILDREN (child, parent)
		VEC_PUSH(children, child);
	ok = order_siblings(draft, &children);
	for (size_t i = 0; ok && i < children.count; i++) {
		rename_child(draft, children.at[i]);
		if (intent_has(children.at[i], DRAFT_NAMED))
			intent_of(children.at[i])->flags |= INTENT_MOVED;
		renames |= intent_has(children.at[i], INTENT_RENAMED);
	}
	if (ok && children.count < node_count(parent))
		intent_mark(parent, INTENT_DIRTY_BELOW);
	if (ok)
		node_set_children(draft->arena, parent, children.at, children.count);
	free(children.at);
	return ok && (!renames || check_distinct_keys(draft, parent));
}

static bool needs_rearranging(const struct node *parent)
{
	FOR_CHILDREN (child, parent)
		if (intent_has(child, INTENT_ADDED | INTENT_REMOVED | INTENT_MOVED) ||
		    (draft_node_of(child)->extra && draft_node_of(child)->extra->new_key.ptr))
			return true;
	return false;
}

bool order_settle(struct draft *draft, struct node *node)
{
	if (intent_has(node, INTENT_REMOVED))
		return true;
	/* A collection that is given anew has a tag only if a row gives that too. */
	if (intent_has(node, DRAFT_REVIVED) && !intent_has(node, DRAFT_GIVEN) &&
	    node_tag(node).len) {
		node_set(draft->arena, node, node->type, STR_NONE, STR_NONE);
		intent_of(node)->flags |= INTENT_RETAGGED;
	}
	if (needs_rearranging(node) && !rearrange(draft, node))
		return false;
	if (intent_has(node, INTENT_ADDED | INTENT_REWRITTEN | INTENT_RETAGGED | INTENT_RENAMED) ||
	    (node->parent && intent_has(node, INTENT_MOVED)))
		intent_mark(node, 0);
	FOR_CHILDREN (child, node)
		if (intent_has(child, DRAFT_TOUCHED) && !order_settle(draft, child))
			return false;
	return true;
}
