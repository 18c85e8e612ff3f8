/* What is confirmed beside the data: the order of keys, and the comments that no row aimed at. */
#ifndef CONFTSV_EDIT_AUDIT_H
#define CONFTSV_EDIT_AUDIT_H

#include "edit/splice_documents.h"

/* `parsed` is the range's new text, with spans, and each node has its `new_item` there. */
bool audit_stretch(const struct draft *draft, const struct document_range *range,
		   const struct source *parsed);

#endif
