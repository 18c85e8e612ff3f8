/* Applying rows to the intended trees. */
#ifndef CONFTSV_PATCH_APPLY_ROWS_H
#define CONFTSV_PATCH_APPLY_ROWS_H

#include "patch/conflicts.h"
#include "patch/unchanged_rows.h"

/* Sets each row's root, and makes the new documents that rows may make. */
bool apply_find_roots(struct draft *draft, patch_row_list *patch_rows);

/*
 * Applies the rows that have been judged: those that remove, then the data, then the others.
 * Rows in conflict are applied too, so that the caller can see whether they change anything.
 */
bool apply_all(struct draft *draft, patch_row_list *patch_rows, struct unchanged *unchanged);

#endif
