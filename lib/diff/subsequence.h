/* Subsequences of arrays of numbers, in near linear time. */
#ifndef CONFTSV_DIFF_SUBSEQUENCE_H
#define CONFTSV_DIFF_SUBSEQUENCE_H

#include "diff/occurrences.h"

/*
 * Finds a common subsequence of two arrays of hashes, none of which is 0. It is a longest one if
 * the arrays differ in a few hundred places at most. For each new[i] in it, sets partner[i] to the
 * place in `old`; the others get ENTRY_NONE.
 */
void subsequence_common(const uint64_t *old, uint32_t old_count, const uint64_t *new,
			uint32_t new_count, uint32_t *partner);

struct ranking {
	const uint32_t *ranks; /* distinct and below `limit`, or ENTRY_NONE to be left out */
	uint32_t count, limit;
	const uint64_t *weights; /* above 0; NULL: all weigh the same */
	bool needs_last;         /* the last rank, unless left out, must be chosen */
};

/* Sets chosen[i] to whether ranks[i] is in the heaviest rising subsequence. */
void subsequence_rising(const struct ranking *ranking, bool *chosen);

#endif
