/* The known word that a misspelt one most likely means. */
#ifndef CONFTSV_BASE_NEAREST_H
#define CONFTSV_BASE_NEAREST_H

#include "base/buf.h"

/* The caller sets the word; the rest starts as zero. */
struct nearest {
	struct str word;
	struct str best; /* empty until a candidate is offered */
	size_t distance;
};

void nearest_offer(struct nearest *nearest, struct str candidate);

/* Adds "; the nearest is 'best'" to a message, if there is one. */
void nearest_add_hint(const struct nearest *nearest, struct buf *message);

#endif
