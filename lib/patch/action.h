/* The rows that patch_row for an action: del, rename, before and comment. */
#ifndef CONFTSV_PATCH_ACTION_H
#define CONFTSV_PATCH_ACTION_H

#include "patch/conflicts.h"

bool action_apply(struct draft *draft, struct patch_row *patch_row);

#endif
