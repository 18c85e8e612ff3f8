/* Rows of data: replacing and adding values. */
#ifndef CONFTSV_PATCH_ASSIGN_H
#define CONFTSV_PATCH_ASSIGN_H

#include "patch/conflicts.h"

bool assign_row(struct draft *draft, struct patch_row *patch_row);

/* For a row that says what the file says. With `insists`, no other row may change the node. */
void assign_keep(struct node *node, bool insists);

#endif
