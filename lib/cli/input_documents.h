/* The input loop of programs that judge whole documents. */
#ifndef CONFTSV_CLI_INPUT_DOCUMENTS_H
#define CONFTSV_CLI_INPUT_DOCUMENTS_H

#include "base/mem.h"
#include "model/tree.h"

/* What a program that judges whole documents does with them. */
struct document_handler {
	/* The tree and the arena last until it returns. */
	void (*document)(void *context, struct tree *tree, struct arena *arena);
	row_handler
		*other_row; /* for del, rename, before and comment rows; NULL: they are ignored */
	void *context;
};

/*
 * Reads rows as rows_read does, holding one document at a time. A document with contradicting
 * rows, or one that comes back later, is reported and is the last. Returns the number of rows.
 */
size_t documents_read(arg_list operands, const struct document_handler *handler);

#endif
