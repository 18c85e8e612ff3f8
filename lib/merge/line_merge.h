/* Merging three texts by lines, which git merge-file does. */
#ifndef CONFTSV_MERGE_LINE_MERGE_H
#define CONFTSV_MERGE_LINE_MERGE_H

#include "base/error.h"

/* The arrays hold ours, the base and theirs. */
struct line_merge {
	struct str texts[3];
	const char *paths[3]; /* of files that hold those texts; for NULL, one is made */
	const char *option;   /* one more for git, such as "--ours"; may be NULL */
	struct str name;      /* for an error */
};

/* Sets the result. Returns 0 if it is clean, 1 if it has conflicts, or -1 with the error set. */
int line_merge(const struct line_merge *merge, struct buf *result, struct error *error);

#endif
