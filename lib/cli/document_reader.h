/* Gathering a stream of rows into documents, one at a time, for cli/input.c. */
#ifndef CONFTSV_CLI_DOCUMENT_READER_H
#define CONFTSV_CLI_DOCUMENT_READER_H

#include "model/result_tree.h"

struct config;

/* The caller sets the members above the blank line, as in struct input; the rest starts as zero. */
struct document_reader {
	void (*document)(void *context, struct tree *tree, struct arena *arena,
			 const struct config *config);
	row_handler *other_row; /* for a filter: the rows that are in no tree */
	void *context;
	struct arena *keep;

	struct arena arena;
	struct unflattener unflattener;
	struct tree tree;
	struct arena names;
	struct table seen;
	struct buf name;
	struct buf comments; /* rows that may belong to the next document */
	bool is_open, failed;
};

/*
 * A row_handler for a struct document_reader. A document with contradicting rows, or one that comes
 * back later, is reported and is the last.
 */
void document_reader_add(void *context, const struct row *row);

/* Hands over the document that is being gathered, if there is one. */
void document_reader_flush(struct document_reader *reader);

void document_reader_free(struct document_reader *reader);

#endif
