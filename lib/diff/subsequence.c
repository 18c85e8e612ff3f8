#include "diff/subsequence.h"

#include "base/hash.h"
#include "base/mem.h"

/* One search gives up after this many insertions and removals. Its cost is their square. */
enum { MOST_EDITS = 256, UNREACHED = -1 };

/* A run of this many entries is likely to be unique, even in a list of only two distinct values. */
enum { LONG_RUN = 32 };

/*
 * The methods that are tried in turn where Myers's search gives up. Each cuts the arrays into
 * smaller pieces, and the next is used on any piece that is still too hard.
 */
enum fallback { UNIQUE_ENTRIES, UNIQUE_RUNS, RESTARTS, NOTHING_IN_COMMON };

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

/*
 * Prefers one replacement to a removal and an insertion elsewhere. In a run of repeated values both
 * cost the same, but only the replacement leaves the later entries at their indexes.
 */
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
					    (diagonal <= goal && at.old + at.new == furthest))) {
			furthest = at.old + at.new;
			best = diagonal;
		}
	}
	return best;
}

/* A search that gives up leaves the next to go on from where it got to. */
static void pair_step_by_step(struct search *search)
{
	while (search->start.old < search->end.old && search->start.new < search->end.new) {
		int64_t edits = explore(search);
		int64_t diagonal;

		if (edits <= MOST_EDITS) {
			pair_path(search, edits, diagonal_of(search, search->end));
			return;
		}
		diagonal = most_promising(search);
		pair_path(search, MOST_EDITS, diagonal);
		search->start = point_on(search, diagonal, reached(search, MOST_EDITS, diagonal));
	}
}

/*
 * With many replacements among repeated values, the restarted searches drift out of step. Pairing
 * equal entries at the same positions wins if it finds at least as many pairs.
 */
static void pair_in_place_if_better(struct search *search, struct point start, struct point end)
{
	int64_t length = end.new - start.new;
	int64_t gain = 0;

	if (end.old - start.old != length)
		return;
	for (int64_t i = 0; i < length; i++)
		gain += (search->old[start.old + i] == search->new[start.new + i]) -
			(search->partner[start.new + i] != ENTRY_NONE);
	for (int64_t i = 0; gain >= 0 && i < length; i++)
		search->partner[start.new + i] =
			search->old[start.old + i] == search->new[start.new + i]
				? (uint32_t)(start.old + i)
				: ENTRY_NONE;
}

static uint64_t hash_run(const uint64_t *hashes, int64_t length)
{
	uint64_t state = 0;

	for (int64_t i = 0; i < length; i++)
		state = hash_number(state, hashes[i]);
	return state | 1;
}

/*
 * Finds the runs of this length that each side has once. For the first entry of each, it sets
 * `anchors`, counting from the start on both sides. Returns whether they share other runs too.
 */
static bool find_anchors(const struct search *search, int64_t length, uint32_t *anchors)
{
	struct point start = search->start;
	struct occurrences occurrences = {0};
	bool shares_others = false;

	occurrences_reserve(&occurrences, (size_t)(search->end.old - start.old));
	for (uint32_t i = 0; start.old + i + length <= search->end.old; i++)
		occurrence_note(&occurrences_enter(&occurrences,
						   hash_run(search->old + start.old + i, length))
					 ->old,
				i);
	for (uint32_t i = 0; start.new + i < search->end.new; i++) {
		struct occurrence *slot = NULL;

		if (start.new + i + length <= search->end.new)
			slot = occurrences_find(&occurrences,
						hash_run(search->new + start.new + i, length));
		if (slot)
			occurrence_note(&slot->new, i);
		shares_others |= slot && !occurrence_is_unique(slot);
		anchors[i] = ENTRY_NONE;
	}
	for (size_t i = 0; i < occurrences.capacity; i++)
		if (occurrence_is_unique(&occurrences.slots[i]))
			anchors[occurrences.slots[i].new] = occurrences.slots[i].old;
	occurrences_free(&occurrences);
	return shares_others;
}

static void pair_between(struct search *search, struct point start, struct point end,
			 enum fallback fallback);

/* As in patience diff, the anchors that are in order cut the arrays into pieces. */
static void pair_around(struct search *search, const struct ranking *anchors, enum fallback next)
{
	bool *in_order = mem_zeroed(anchors->count, sizeof(*in_order));
	struct point origin = search->start;
	struct point start = origin;
	struct point end = search->end;

	subsequence_rising(anchors, in_order);
	for (uint32_t i = 0; i < anchors->count; i++) {
		struct point anchor = {origin.old + anchors->ranks[i], origin.new + i};

		if (!in_order[i])
			continue;
		pair_between(search, start, anchor, next);
		search->partner[anchor.new] = (uint32_t)anchor.old;
		start = (struct point){anchor.old + 1, anchor.new + 1};
	}
	pair_between(search, start, end, next);
	free(in_order);
}

static void pair_by_anchors(struct search *search, enum fallback fallback)
{
	uint32_t count = (uint32_t)(search->end.new - search->start.new);
	uint32_t *anchors = mem_resize(NULL, count, sizeof(*anchors));
	struct ranking ranking = {anchors, count,
				  .limit = (uint32_t)(search->end.old - search->start.old)};

	if (fallback == UNIQUE_RUNS) {
		find_anchors(search, LONG_RUN, anchors);
		pair_around(search, &ranking, RESTARTS);
	} else {
		bool has_repeats = find_anchors(search, 1, anchors);

		pair_around(search, &ranking, has_repeats ? UNIQUE_RUNS : NOTHING_IN_COMMON);
	}
	free(anchors);
}

static void pair_between(struct search *search, struct point start, struct point end,
			 enum fallback fallback)
{
	int64_t edits;

	search->start = start;
	search->end = end;
	if (start.old == end.old || start.new == end.new || fallback == NOTHING_IN_COMMON)
		return;
	if (fallback == RESTARTS) {
		pair_step_by_step(search);
		pair_in_place_if_better(search, start, end);
		return;
	}
	edits = explore(search);
	if (edits <= MOST_EDITS)
		pair_path(search, edits, diagonal_of(search, end));
	else
		pair_by_anchors(search, fallback);
}

void subsequence_common(const uint64_t *old, uint32_t old_count, const uint64_t *new,
			uint32_t new_count, uint32_t *partner)
{
	struct search search = {old, new, .partner = partner};

	for (uint32_t i = 0; i < new_count; i++)
		partner[i] = ENTRY_NONE;
	pair_between(&search, (struct point){0, 0}, (struct point){old_count, new_count},
		     UNIQUE_ENTRIES);
	free(search.reach.at);
}
