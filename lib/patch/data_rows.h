/*
 * Applying rows of data to a draft. A collection has no row of its own, so it is built piece by
 * piece, from rows that come in any order and must not contradict each other.
 */
#ifndef CONFTSV_PATCH_DATA_ROWS_H
#define CONFTSV_PATCH_DATA_ROWS_H

#include "patch/conflicts.h"

bool data_row_apply(struct draft *draft, struct patch_row *patch_row);

/* For a row that says what the file says. With `insists`, no other row may change the node. */
void data_row_keep(struct node *node, bool insists);

/* Call after the last row. It fails if the indexes of new items make no sense. */
bool data_rows_finish(struct draft *draft, struct node *node);

/* Whether a row has the node's path, or one below it. */
bool data_rows_have_reached(const struct node *node);

#endif
