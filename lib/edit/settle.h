/* After the last change: giving a draft's trees their intended shape. */
#ifndef CONFTSV_EDIT_SETTLE_H
#define CONFTSV_EDIT_SETTLE_H

#include "edit/draft.h"

/*
 * Unlinks what is removed, gives nodes their new keys, scalars and order, marks what is dirty, and
 * sets the ranges. Items keep their old keys. A second call does nothing.
 */
bool draft_settle(struct draft *draft);

#endif
