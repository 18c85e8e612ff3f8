/* The edits that change the order of siblings. edit_verbs.c lists them. */
#ifndef CONFTSV_QUERY_ORDER_EDITS_H
#define CONFTSV_QUERY_ORDER_EDITS_H

#include "query/script_run.h"

/* before and after. The second is for the pattern ".", and works on all of a file's documents. */
bool edit_beside(struct script_run *run);
bool edit_beside_document(struct script_run *run);

/* sort and sort-by. */
bool edit_sort(struct script_run *run);

#endif
