/* Edits as a unified diff. The edits say where the changes are, so nothing is searched for. */
#ifndef CONFTSV_EDIT_UNIFIED_DIFF_H
#define CONFTSV_EDIT_UNIFIED_DIFF_H

#include "base/text_edits.h"

/* The edits must have been applied to old_text, giving new_text. */
void unified_add(struct buf *out, struct str name, bool creates, const struct text_edits *edits,
		 struct str old_text, struct str new_text);

#endif
