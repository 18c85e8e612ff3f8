/* From rows to trees. */
#ifndef CONFTSV_DOC_GATHER_H
#define CONFTSV_DOC_GATHER_H

#include "base/options.h"
#include "doc/tree.h"

/*
 * Enters a row that is not a del row, copying what it needs. Returns its node, or NULL if it
 * contradicts an earlier row. Call node_sort on the root after the last.
 */
struct node *tree_put(struct tree *tree, struct arena *arena, const struct row *row,
		      struct error *error);

/* Fails with the message for two rows that cannot both hold. */
bool tree_refuse_contradiction(const struct node *node, const struct row *row, struct error *error);

/* Many documents from rows in any order. All zero is empty. */
struct forest {
	struct arena arena;
	struct table by_name;
	VEC(struct forest_file *) files; /* in order of first appearance */
	struct tree *latest_tree;
	bool failed;
};

struct forest_file {
	struct str name;
	struct table by_number;
	VEC(struct tree *) docs;
};

/* A row_handler for a struct forest. It ignores del rows and reports a contradiction. */
void forest_put(void *context, const struct row *row);

/* After the last row: orders each file's documents and each sequence's items. */
void forest_finish(struct forest *forest);
void forest_free(struct forest *forest);

/* What a program that judges whole documents does with them. */
struct document_handler {
	/* The tree and the arena last until it returns. */
	void (*document)(void *context, struct tree *tree, struct arena *arena);
	row_handler *del_row; /* NULL: they are ignored */
	void *context;
};

/*
 * Reads rows as rows_read does, holding one document at a time. A document with contradicting
 * rows, or one that comes back later, is reported and is the last. Returns the number of rows.
 */
size_t documents_read(arg_list operands, const struct document_handler *handler);

#endif
