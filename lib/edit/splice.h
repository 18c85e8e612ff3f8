/*
 * From a draft to its file's new text. The format's splicer makes the edits inside each document,
 * and this adds those that insert, remove and move whole documents. Safe on any thread.
 */
#ifndef CONFTSV_EDIT_SPLICE_H
#define CONFTSV_EDIT_SPLICE_H

#include "edit/draft.h"

/* All zero is empty, and splice_draft reuses the memory. */
struct spliced_text {
	struct text_edits edits; /* none if nothing changes */
	struct buf text;         /* set only if there are edits */
	struct source parsed;
};

/*
 * Settles the draft, and makes and verifies the new text. `old_text` is the whole file, of which
 * the draft's source may be only the front matter.
 */
bool splice_draft(struct draft *draft, struct str old_text, struct spliced_text *result);

void spliced_text_free(struct spliced_text *result);

/* Whether the document starts with its format's separator, or with a directive. */
bool splice_has_separator(const struct format *format, const struct source *source, size_t doc);

#endif
