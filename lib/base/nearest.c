#include "base/nearest.h"

/* The distance is quadratic, and nobody types a longer key. */
enum { COMPARED_BYTES = 128 };

static size_t smaller(size_t a, size_t b)
{
	return a < b ? a : b;
}

/* Levenshtein's, blind to letter case. */
static size_t distance(struct str a, struct str b)
{
	size_t costs[COMPARED_BYTES + 1];

	a.len = smaller(a.len, COMPARED_BYTES);
	b.len = smaller(b.len, COMPARED_BYTES);
	for (size_t k = 0; k <= b.len; k++)
		costs[k] = k;
	for (size_t i = 0; i < a.len; i++) {
		size_t diagonal = costs[0]++;

		for (size_t k = 0; k < b.len; k++) {
			size_t replaced = diagonal + (char_lower(a.ptr[i]) != char_lower(b.ptr[k]));

			diagonal = costs[k + 1];
			costs[k + 1] = smaller(replaced, smaller(costs[k], diagonal) + 1);
		}
	}
	return costs[b.len];
}

void nearest_offer(struct nearest *nearest, struct str candidate)
{
	size_t away = distance(nearest->word, candidate);

	if (nearest->best.len == 0 || away < nearest->distance) {
		nearest->best = candidate;
		nearest->distance = away;
	}
}

void nearest_add_hint(const struct nearest *nearest, struct buf *message)
{
	if (nearest->best.len)
		buf_printf(message, "; the nearest is '%.*s'", STR_ARG(nearest->best));
}
