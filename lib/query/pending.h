/* The rows that earlier filters in a pipe have added or changed, which tsvpatch still needs. */
#ifndef CONFTSV_QUERY_PENDING_H
#define CONFTSV_QUERY_PENDING_H

#include "query/node_table.h"

/*
 * Sets the list to the nodes of those rows. Where the stamps leave a doubt, it has rows that nobody
 * changed too, which tsvpatch does not write. Rows without a stamp count only on line 0.
 */
void pending_find(const struct tree *tree, node_list *pending);

#endif
