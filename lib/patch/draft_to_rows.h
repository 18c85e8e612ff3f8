/* From a draft without text to the rows that ask tsvpatch for its changes. */
#ifndef CONFTSV_PATCH_DRAFT_TO_ROWS_H
#define CONFTSV_PATCH_DRAFT_TO_ROWS_H

#include "edit/draft.h"
#include "model/row_sink.h"

/*
 * Writes the rows of the whole document, changed or not. `root` comes from draft_from_tree for the
 * tree's root, and has been settled.
 */
void draft_to_rows(struct row_sink *sink, struct draft *draft, const struct tree *tree,
		   struct node *root);

#endif
