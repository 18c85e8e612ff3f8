/*
 * Leaving out of a long file the runs of entries that nobody has changed, so that they need not be
 * parsed three times. A comment stands in for each run.
 *
 * The runs are guessed from the indentation of lines, since only a parser could know. So each cut
 * keeps some unchanged entries on both sides, which show the merge where it lies, and the guess is
 * checked afterwards: in the short texts each stand-in must be a comment, and in the whole result
 * an entry must start at both ends of each run. If any step fails, the caller merges whole texts.
 */
#ifndef CONFTSV_MERGE_ABRIDGE_H
#define CONFTSV_MERGE_ABRIDGE_H

#include "merge/version.h"

struct cut {
	struct str before, run, after; /* adjacent parts of the base */
	size_t start[SIDE_COUNT];      /* of the run, in each whole text */
	size_t stand_in[SIDE_COUNT];   /* of its comment, in each short text */
};

/* All zero is empty. */
struct abridgement {
	const struct format *format;
	VEC(struct cut) cuts;
	struct buf texts[SIDE_COUNT];
};

/* Shortens ours, the base and theirs. False if that would save little. The format may be NULL. */
bool abridge_sides(struct abridgement *abridgement, const struct str *texts,
		   const struct format *format);

/* Makes the same cuts in a result. False if it lacks one of the runs. */
bool abridge_result(struct abridgement *abridgement, struct str text);

/* Whether the source of a short text has read each stand-in as a comment. */
bool abridge_holds(const struct abridgement *abridgement, enum side side,
		   const struct source *source);

/* Puts the runs back into a short result, and parses all of it. False if the guess was wrong. */
bool abridge_restore(const struct abridgement *abridgement, struct str text, struct buf *whole);

void abridgement_free(struct abridgement *abridgement);

#endif
