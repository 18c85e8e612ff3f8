/* Which of a file's documents change, and their new order. */
#ifndef CONFTSV_EDIT_DOCUMENT_RANGES_H
#define CONFTSV_EDIT_DOCUMENT_RANGES_H

#include "edit/draft.h"

/* Sets the ranges of a draft whose trees are settled. */
bool document_ranges_find(struct draft *draft);

/* Whether a document at this offset reads the same after any whole documents as it does alone. */
bool document_starts_afresh(const struct format *format, struct str text, size_t at);

#endif
