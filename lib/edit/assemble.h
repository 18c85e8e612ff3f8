/* The edits for a range: those inside its documents, and those that insert, remove and move them.
 */
#ifndef CONFTSV_EDIT_ASSEMBLE_H
#define CONFTSV_EDIT_ASSEMBLE_H

#include "edit/splice_documents.h"

bool assemble_stretch(struct draft *draft, const struct document_range *range,
		      struct text_edits *edits);

#endif
