/*
 * A three-way merge of a config's text.
 *
 * While git merges the lines, the three versions are parsed. From those comes a plan
 * (merge/plan.h), which says what data the result must have. If git's result is clean and has that
 * data, it is the result. Otherwise our text is edited until it has, and is parsed to confirm it.
 */
#ifndef CONFTSV_MERGE_THREE_WAY_H
#define CONFTSV_MERGE_THREE_WAY_H

#include "diff/criteria.h"
#include "merge/line_merge.h"

struct format;

/* The caller sets the members above the blank line, and the rest starts as zero. */
struct three_way {
	struct line_merge inputs;    /* without an option; the name tells the format */
	const struct format *format; /* by --format, or NULL */
	struct criteria *criteria;
	size_t marker_size;

	struct buf result;
	struct buf conflicts; /* a message for each, ended by a NUL; empty if the merge is clean */
};

bool three_way_merge(struct three_way *merge, struct error *error);
void three_way_free(struct three_way *merge);

#endif
