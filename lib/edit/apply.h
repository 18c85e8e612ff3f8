/* Applying rows to the intended trees. */
#ifndef CONFTSV_EDIT_APPLY_H
#define CONFTSV_EDIT_APPLY_H

#include "edit/judge.h"
#include "edit/sieve.h"

/* Sets each row's root, and makes the new documents that rows may make. */
bool apply_find_roots(struct draft *draft, ask_list *asks);

/*
 * Applies the rows that have been judged: those that remove, then the data, then the others.
 * Rows in conflict are applied too, so that the caller can see whether they change anything.
 */
bool apply_all(struct draft *draft, ask_list *asks, struct unchanged *unchanged);

#endif
