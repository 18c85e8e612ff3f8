#include "diff/subsequence.h"

#include "base/mem.h"

/* One search gives up after this many insertions and removals. Its cost is their square. */
enum { MOST_EDITS = 256, UNREACHED = -1 };

/* The heaviest chain that ends at some place. */
struct chain {
	uint64_t weight;
	uint32_t end;
};

/* `best` is a Fenwick tree over the ranks. */
static struct chain heaviest_below(const struct chain *best, uint32_t rank)
{
	struct chain found = {0, ENTRY_NONE};

	for (size_t at = rank; at; at &= at - 1)
		if (best[at].weight > found.weight)
			found = best[at];
	return found;
}

static void offer_chain(struct chain *best, uint32_t limit, uint32_t rank, struct chain chain)
{
	for (size_t at = (size_t)rank + 1; at <= limit; at += at & -at)
		if (chain.weight > best[at].weight)
			best[at] = chain;
}

void subsequence_rising(const struct ranking *ranking, bool *chosen)
{
	struct chain *best = mem_zeroed((size_t)ranking->limit + 1, sizeof(*best));
	uint32_t *previous = mem_zeroed((size_t)ranking->count + 1, sizeof(*previous));
	uint32_t end;

	for (uint32_t i = 0; i < ranking->count; i++) {
		uint32_t rank = ranking->ranks[i];
		struct chain chain;

		chosen[i] = false;
		if (rank == ENTRY_NONE)
			continue;
		chain = heaviest_below(best, rank);
		previous[i] = chain.end;
		chain.weight += ranking->weights ? ranking->weights[i] : 1;
		chain.end = i;
		offer_chain(best, ranking->limit, rank, chain);
	}
	end = heaviest_below(best, ranking->limit).end;
	if (ranking->needs_last && ranking->count &&
	    ranking->ranks[ranking->count - 1] != ENTRY_NONE)
		end = ranking->count - 1;
	for (; end != ENTRY_NONE; end = previous[end])
		chosen[end] = true;
	free(best);
	free(previous);
}

/* A place between two entries of each array. */
struct point {
	int64_t old, new;
};

/*
 * Myers's search. A diagonal holds the points with one value of old - new. For each number of
 * edits, `reach` has how far along the old array each diagonal can be followed.
 */
struct search {
	const uint64_t *old, *new;
	uint32_t *partner;
	struct point start, end;
	VEC(int64_t) reach;
};

static int64_t diagonal_of(const struct search *search, struct point point)
{
	return (point.old - search->start.old) - (point.new - search->start.new);
}

static struct point point_on(const struct search *search, int64_t diagonal, int64_t old)
{
	return (struct point){old, old - search->start.old - diagonal + search->start.new};
}

static int64_t reached(const struct search *search, int64_t edits, int64_t diagonal)
{
	if (diagonal < -edits || diagonal > edits)
		return UNREACHED;
	return search->reach.at[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

/* Follows equal entries. */
static int64_t slide(const struct search *search, int64_t diagonal, int64_t old)
{
	struct point at = point_on(search, diagonal, old);

	while (at.old < search->end.old && at.new < search->end.new &&
	       search->old[at.old] == search->new[at.new])
		at.old++, at.new ++;
	return at.old;
}

/* The last edit of a path: the diagonal that it left, and where in the old array it led to. */
struct step {
	int64_t from, old;
};

static struct step best_step(const struct search *search, int64_t edits, int64_t diagonal)
{
	int64_t inserting = reached(search, edits - 1, diagonal + 1);
	int64_t removing = reached(search, edits - 1, diagonal - 1);

	if (edits == 0)
		return (struct step){0, search->start.old};
	if (point_on(search, diagonal, inserting).new > search->end.new)
		inserting = UNREACHED;
	if (removing != UNREACHED && removing < search->end.old && removing >= inserting)
		return (struct step){diagonal - 1, removing + 1};
	return (struct step){diagonal + 1, inserting};
}

/* Among repeated values, a replacement keeps the entries after it with their own partners. */
static struct step step_back(const struct search *search, int64_t edits, int64_t diagonal)
{
	int64_t before = reached(search, edits - 2, diagonal);
	int64_t now = reached(search, edits, diagonal);

	if (before != UNREACHED && before < now && slide(search, diagonal, before + 1) >= now)
		return (struct step){diagonal, before + 1};
	return best_step(search, edits, diagonal);
}

static void pair_path(struct search *search, int64_t edits, int64_t diagonal)
{
	while (edits >= 0) {
		struct step step = step_back(search, edits, diagonal);

		for (int64_t old = step.old; old < reached(search, edits, diagonal); old++)
			search->partner[point_on(search, diagonal, old).new] = (uint32_t)old;
		edits -= step.from == diagonal ? 2 : 1;
		diagonal = step.from;
	}
}

/* Returns the number of edits that reach the end, or MOST_EDITS + 1. */
static int64_t explore(struct search *search)
{
	int64_t goal = diagonal_of(search, search->end);
	int64_t edits = 0;

	for (search->reach.count = 0; edits <= MOST_EDITS; edits++) {
		for (int64_t diagonal = -edits; diagonal <= edits; diagonal += 2) {
			int64_t old = best_step(search, edits, diagonal).old;

			old = old == UNREACHED ? old : slide(search, diagonal, old);
			VEC_PUSH(search->reach, old);
			if (diagonal == goal && old == search->end.old)
				return edits;
		}
	}
	return edits;
}

/* After a search that gave up: the diagonal that got furthest, or else is nearest to the end's. */
static int64_t most_promising(const struct search *search)
{
	int64_t goal = diagonal_of(search, search->end);
	int64_t best = 0;
	int64_t furthest = UNREACHED;

	for (int64_t diagonal = -MOST_EDITS; diagonal <= MOST_EDITS; diagonal += 2) {
		struct point at = point_on(search, diagonal, reached(search, MOST_EDITS, diagonal));

		if (at.old != UNREACHED && (at.old + at.new > furthest ||
					    (at.old + at.new == furthest &&diagonal <= goal))) {
			furthest = at.old + at.new;
			best = diagonal;
		}
	}
	return best;
}

/* Whenever a search gives up, the next one goes on from where it got to. */
static void pair_between(struct search *search, struct point start, struct point end)
{
	search->start = start;
	search->end = end;
	while (search->start.old < end.old && search->start.new < end.new) {
		int64_t edits = explore(search);
		int64_t diagonal;

		if (edits <= MOST_EDITS) {
			pair_path(search, edits, diagonal_of(search, end));
			return;
		}
		diagonal = most_promising(search);
		pair_path(search, MOST_EDITS, diagonal);
		search->start = point_on(search, diagonal, reached(search, MOST_EDITS, diagonal));
	}
}

/* Pairs the hashes that each array has once. Returns whether the two have any hash in common. */
static bool pair_unique(struct search *search, struct point end)
{
	struct tally tally = {0};
	bool overlap = false;

	tally_reserve(&tally, (size_t)end.old);
	for (uint32_t i = 0; i < end.old; i++)
		tally_note(&tally_enter(&tally, search->old[i])->old, i);
	for (uint32_t i = 0; i < end.new; i++) {
		struct tally_slot *slot = tally_find(&tally, search->new[i]);

		if (slot)
			tally_note(&slot->new, i);
		overlap |= slot != NULL;
	}
	for (size_t i = 0; i < tally.capacity; i++)
		if (tally.slots[i].hash && tally_is_unique(&tally.slots[i]))
			search->partner[tally.slots[i].new] = tally.slots[i].old;
	tally_free(&tally);
	return overlap;
}

/* Patience: the unique pairs that are in order cut the arrays into pieces for Myers's search. */
static void pair_around_unique(struct search *search, struct point end)
{
	struct ranking ranking = {search->partner, (uint32_t)end.new, .limit = (uint32_t)end.old};
	bool *in_order = mem_zeroed(ranking.count, sizeof(*in_order));
	struct point start = {0, 0};

	subsequence_rising(&ranking, in_order);
	for (uint32_t i = 0; i < ranking.count; i++) {
		if (in_order[i]) {
			pair_between(search, start, (struct point){search->partner[i], i});
			start = (struct point){search->partner[i] + 1, i + 1};
		} else {
			search->partner[i] = ENTRY_NONE;
		}
	}
	pair_between(search, start, end);
	free(in_order);
}

void subsequence_common(const uint64_t *old, uint32_t old_count, const uint64_t *new,
			uint32_t new_count, uint32_t *partner)
{
	struct point end = {old_count, new_count};
	struct search search = {old, new, partner, .end = end};
	int64_t edits;

	for (uint32_t i = 0; i < new_count; i++)
		partner[i] = ENTRY_NONE;
	if (old_count == 0 || new_count == 0)
		return;
	edits = explore(&search);
	if (edits <= MOST_EDITS)
		pair_path(&search, edits, diagonal_of(&search, end));
	else if (pair_unique(&search, end))
		pair_around_unique(&search, end);
	free(search.reach.at);
}
