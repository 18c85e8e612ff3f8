/*
 * Most rows that reach tsvpatch say just what the file says. They are found without a tree, by
 * reading the file's own rows alongside them, and only their places are remembered.
 */
#ifndef CONFTSV_PATCH_UNCHANGED_ROWS_H
#define CONFTSV_PATCH_UNCHANGED_ROWS_H

#include "model/source.h"
#include "row/stored_rows.h"

/* Such rows still matter: they bring back what a del row removes. All zero is empty. */
struct unchanged {
	VEC(uint64_t) places; /* hashes; the lowest bit is set for a row without a stamp */
	bool has_unstamped, is_sorted;
};

enum unchanged_kind { UNCHANGED_NONE, UNCHANGED_STAMPED, UNCHANGED_UNSTAMPED };

/* Whether one of the rows had this place. */
enum unchanged_kind unchanged_find(struct unchanged *unchanged, uint32_t doc, struct str path);

/* Rows that wait to be compared with their file. All zero is empty. */
struct batch {
	struct buf lines;
	VEC(struct row_digest) digests; /* one for each line */
};

void batch_add(struct batch *batch, struct path_pieces *pieces, const struct row *row);
void batch_free(struct batch *batch);

/* A file's own rows, and how far they have been compared. All zero is empty. */
struct baseline {
	const struct source *source;
	VEC(struct row_digest) digests; /* of one document's rows */
	size_t doc, next;
	size_t misses; /* steps spent on looking for rows that were not there */
};

/* It reuses the memory. With NULL as the source, no row counts as unchanged. */
void baseline_start(struct baseline *baseline, const struct source *source);

/*
 * Empties the batch. Rows that ask for nothing are noted in `unchanged`, and the others, with any
 * that are out of order, are added to `rest`.
 */
void baseline_filter(struct baseline *baseline, struct batch *batch, struct unchanged *unchanged,
		     struct buf *rest);

void baseline_free(struct baseline *baseline);

#endif
