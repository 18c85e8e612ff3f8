/* The rows that ask for an action: del, rename, before and comment. */
#ifndef CONFTSV_EDIT_ACTION_H
#define CONFTSV_EDIT_ACTION_H

#include "edit/judge.h"

bool action_apply(struct draft *draft, struct ask *ask);

#endif
