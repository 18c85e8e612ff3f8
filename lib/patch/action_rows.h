/* Applying the rows that ask for an action: del, rename, before and comment. */
#ifndef CONFTSV_PATCH_ACTION_ROWS_H
#define CONFTSV_PATCH_ACTION_ROWS_H

#include "patch/conflicts.h"

bool action_row_apply(struct draft *draft, struct patch_row *patch_row);

#endif
