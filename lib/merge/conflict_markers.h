/* One text out of two, with git's conflict markers around the lines in which they differ. */
#ifndef CONFTSV_MERGE_CONFLICT_MARKERS_H
#define CONFTSV_MERGE_CONFLICT_MARKERS_H

#include "merge/version.h"

typedef VEC(struct text_range) text_range_list;

struct conflict_texts {
	struct str ours, theirs;
	const struct format *format; /* in which both parse, or NULL */
	text_range_list units;       /* parts of ours, in order, that no two conflicts may share */
	size_t marker_size;
};

/*
 * Differences that cannot be settled apart, such as a new last entry of JSON and the comma before
 * it, become one conflict.
 */
void conflict_markers_add(struct buf *out, const struct conflict_texts *texts);

#endif
