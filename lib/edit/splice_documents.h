/* A file's documents: which of them change, and their new order. */
#ifndef CONFTSV_EDIT_SPLICE_DOCUMENTS_H
#define CONFTSV_EDIT_SPLICE_DOCUMENTS_H

#include "edit/draft.h"

/*
 * Documents that change, with an unchanged one on each side. It can be parsed apart from the rest
 * of the file, and the neighbours show that the edits have not reached past their documents.
 */
struct document_range {
	size_t first, last; /* the old documents, `last` not included */
	size_t start, end;  /* their bytes */
	node_list roots;    /* the documents that it is to hold */
};

typedef VEC(struct document_range) range_list;

/* For a draft whose trees are settled. */
bool stream_plan(struct draft *draft, range_list *ranges);

void stream_free(range_list *ranges);

#endif
