/*
 * A del row for a collection, with rows below it that have line 0 and its stamp, gives one new
 * value. Their indexes are those of the new value, so applying them one by one would leave each
 * comment at its old index. They are gathered instead, and draft_replace pairs the items.
 */
#ifndef CONFTSV_PATCH_REPLACEMENT_ROWS_H
#define CONFTSV_PATCH_REPLACEMENT_ROWS_H

#include "patch/conflicts.h"
#include "patch/unchanged_rows.h"

/*
 * Takes such rows out of the list, which has been classified. A value stays in it if any other
 * row lies below its del row. Returns the replacements, in the draft's arena, or NULL.
 */
struct replacement_value *replacement_rows_take(struct draft *draft, patch_row_list *patch_rows,
						struct unchanged *unchanged);

/* Call after all other rows have been applied. It makes the replacements and settles the draft. */
bool replacement_rows_settle(struct draft *draft, const struct replacement_value *list);

#endif
