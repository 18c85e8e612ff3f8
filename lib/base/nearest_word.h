/*
 * The known word that a misspelt one most likely means. A word is near if one edit in three
 * bytes, and four at most, would explain it. An edit is a byte that is wrong, missing, extra, or
 * swapped with its neighbour. Letter case does not count.
 */
#ifndef CONFTSV_BASE_NEAREST_WORD_H
#define CONFTSV_BASE_NEAREST_WORD_H

#include "base/buf.h"

/* The caller sets the word; the rest starts as zero. */
struct nearest {
	struct str word;
	struct str best; /* empty until a candidate is near; of equally near ones, the first */
	size_t distance;
};

/* Keeps no copy of the candidate. One that is far off is turned down after a few bytes. */
void nearest_offer(struct nearest *nearest, struct str candidate);

/* Adds "; the nearest is 'best'" to a message, if there is one. */
void nearest_add_hint(const struct nearest *nearest, struct buf *message);

#endif
