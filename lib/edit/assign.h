/* Rows of data: replacing and adding values. */
#ifndef CONFTSV_EDIT_ASSIGN_H
#define CONFTSV_EDIT_ASSIGN_H

#include "edit/judge.h"

bool assign_row(struct draft *draft, struct ask *ask);

/* For a row that says what the file says. With `insists`, no other row may change the node. */
void assign_keep(struct node *node, bool insists);

#endif
