/* From the edits to new text that is confirmed, and that has the comments that rows patch_row for.
 */
#ifndef CONFTSV_EDIT_VERIFY_H
#define CONFTSV_EDIT_VERIFY_H

#include "edit/splice_documents.h"

/*
 * Applies the edits to the draft's text. Comments add edits of their own, which are merged into
 * the list. `parsed` is scratch.
 */
bool verify_edits(struct draft *draft, const range_list *ranges, struct text_edits *edits,
		  struct buf *new_text, struct source *parsed);

#endif
