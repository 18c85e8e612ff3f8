/* Many documents from rows in any order. */
#ifndef CONFTSV_MODEL_DOCUMENT_SET_H
#define CONFTSV_MODEL_DOCUMENT_SET_H

#include "base/mem.h"
#include "model/result_tree.h"

/* All zero is empty. It must not move once it has rows. */
struct document_set {
	struct arena arena;
	struct table by_name;
	VEC(struct document_file *) files; /* in order of first appearance */
	struct unflattener unflattener;
	struct tree *latest_tree;
	struct error error; /* the first contradiction */
};

struct document_file {
	struct str name;
	struct table by_number; /* filled only once a document comes out of order */
	VEC(struct tree *) docs;
	bool is_renumbered; /* rows have removed, added or moved documents */
};

/* A row_handler for a struct document_set. */
void document_set_put(void *context, const struct row *row);

/* Adds a document whose nodes are in the set's arena, and that no row is about. */
void document_set_add(struct document_set *documents, const struct tree *tree);

/*
 * After the last row: leaves the documents that tsvpatch would (model/result_tree.h), in order.
 * A file has none if rows remove them all. False: see `error`.
 */
bool document_set_finish(struct document_set *documents);
void document_set_free(struct document_set *documents);

/* Blank lines do not count. */
bool document_file_has_comments(const struct document_file *file);

#endif
