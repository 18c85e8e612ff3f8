#include "base/nearest_word.h"

enum { MOST_SLIPS = 4, BAND = 2 * MOST_SLIPS + 1, FAR = MOST_SLIPS + 1 };

static size_t smaller(size_t a, size_t b)
{
	return a < b ? a : b;
}

static bool match_at(struct str a, size_t i, struct str b, size_t k)
{
	return i < a.len && k < b.len && char_lower(a.ptr[i]) == char_lower(b.ptr[k]);
}

/* Where in `a` the agreement ends that starts at a[i] and b[i + shift]. */
static ptrdiff_t end_of_match(struct str a, struct str b, ptrdiff_t i, ptrdiff_t shift)
{
	while (match_at(a, (size_t)i, b, (size_t)(i + shift)))
		i++;
	return i;
}

/* How far one more edit gets into `a`. `reach` points to this shift's entry of the last round. */
static ptrdiff_t after_edit(struct str a, struct str b, const ptrdiff_t *reach, ptrdiff_t shift)
{
	size_t i = (size_t)reach[0];
	size_t k = (size_t)(reach[0] + shift);
	bool swapped = match_at(a, i, b, k + 1) && match_at(a, i + 1, b, k);
	ptrdiff_t furthest = reach[0] + 1 + swapped;

	if (reach[-1] > furthest)
		furthest = reach[-1];
	return reach[1] + 1 > furthest ? reach[1] + 1 : furthest;
}

/*
 * The number of edits between the words, or FAR if that is more than `most`. This is Ukkonen's
 * method: for each shift of b against a, it keeps only how far into `a` so many edits can get.
 */
static size_t distance(struct str a, struct str b, ptrdiff_t most)
{
	ptrdiff_t final_shift = (ptrdiff_t)b.len - (ptrdiff_t)a.len;
	ptrdiff_t rounds[2][BAND + 2];

	if (final_shift > most || -final_shift > most)
		return FAR;
	for (size_t i = 0; i < BAND + 2; i++)
		rounds[0][i] = rounds[1][i] = -FAR;
	for (ptrdiff_t edits = 0; edits <= most; edits++) {
		const ptrdiff_t *last = rounds[(edits + 1) % 2] + FAR;
		ptrdiff_t *reach = rounds[edits % 2] + FAR;

		for (ptrdiff_t shift = -edits; shift <= edits; shift++)
			reach[shift] = end_of_match(
				a, b, edits ? after_edit(a, b, last + shift, shift) : 0, shift);
		if (reach[final_shift] >= (ptrdiff_t)a.len)
			return (size_t)edits;
	}
	return FAR;
}

void nearest_offer(struct nearest *nearest, struct str candidate)
{
	size_t longer = candidate.len > nearest->word.len ? candidate.len : nearest->word.len;
	size_t too_many = smaller(longer / 3, MOST_SLIPS) + 1;
	size_t away;

	if (nearest->best.len)
		too_many = smaller(too_many, nearest->distance);
	away = distance(nearest->word, candidate, (ptrdiff_t)too_many - 1);
	if (away < too_many) {
		nearest->best = candidate;
		nearest->distance = away;
	}
}

void nearest_add_hint(const struct nearest *nearest, struct buf *message)
{
	if (nearest->best.len)
		buf_printf(message, "; the nearest is '%.*s'", STR_ARG(nearest->best));
}
