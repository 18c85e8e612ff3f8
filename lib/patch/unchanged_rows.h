/*
 * Most rows that reach tsvpatch say just what the file says. The sieve finds those without a tree,
 * by reading the file's own rows alongside them, and remembers only their places.
 */
#ifndef CONFTSV_PATCH_UNCHANGED_ROWS_H
#define CONFTSV_PATCH_UNCHANGED_ROWS_H

#include "model/source.h"

/* Such rows still matter: they bring back what a del row removes. All zero is empty. */
struct unchanged {
	VEC(uint64_t) places; /* hashes; the lowest bit is set for a row without a stamp */
	bool has_unstamped, is_sorted;
};

enum mention { MENTION_NONE, MENTION_STAMPED, MENTION_UNSTAMPED };

/* Whether one of the rows had this place. */
enum mention unchanged_find(struct unchanged *unchanged, uint32_t doc, struct str path);

/* Rows on their way to the sieve. All zero is empty. */
struct batch {
	struct buf lines;
	VEC(struct row_print) prints; /* one for each line */
};

void batch_add(struct batch *batch, const struct row *row);
void batch_free(struct batch *batch);

/* All zero is empty. sieve_start reuses the memory. */
struct sieve {
	const struct source *source;
	VEC(struct row_print) prints; /* of one document's rows */
	size_t doc, next;
	size_t misses; /* steps spent on looking for rows that were not there */
};

void sieve_start(struct sieve *sieve, const struct source *source);

/*
 * Empties the batch. Rows that patch_row for nothing are noted in `unchanged`, and the others, with
 * any that are out of order, are added to `rest`. A sieve started on NULL holds nothing back.
 */
void sieve_sift(struct sieve *sieve, struct batch *batch, struct unchanged *unchanged,
		struct buf *rest);

void sieve_free(struct sieve *sieve);

#endif
