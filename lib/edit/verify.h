/*
 * The check that makes a splicer's mistake a refusal, and never a damaged file. The new text is
 * parsed again. It must hold the intended data, in the intended order, and every comment that no
 * change has aimed at.
 */
#ifndef CONFTSV_EDIT_VERIFY_H
#define CONFTSV_EDIT_VERIFY_H

#include "edit/draft.h"

/*
 * Applies the edits to the settled draft's text, and checks the result. Only then are new comments
 * placed, which so works alike in every format; their edits join the list. `parsed` is scratch.
 */
bool verify_edits(struct draft *draft, struct text_edits *edits, struct buf *new_text,
		  struct source *parsed);

#endif
