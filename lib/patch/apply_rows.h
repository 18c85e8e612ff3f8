/* Making the changes that one file's rows ask for. Safe on any thread. */
#ifndef CONFTSV_PATCH_APPLY_ROWS_H
#define CONFTSV_PATCH_APPLY_ROWS_H

#include "edit/draft.h"
#include "patch/unchanged_rows.h"

struct row_counts {
	size_t edits;     /* they ask for a change, which may have been made before */
	size_t stale;     /* nobody edited them, and the file has something newer */
	size_t unstamped; /* they cannot tell whether the file has changed */
};

/*
 * Applies the rows to a new draft, and settles it. `lines` are from stored_row_add,
 * and `unchanged` are those that have been held back because they say what the file says.
 */
bool apply_rows(struct draft *draft, struct str lines, struct unchanged *unchanged,
		struct row_counts *counts);

#endif
