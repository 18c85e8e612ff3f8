/* Many documents from rows in any order. */
#ifndef CONFTSV_MODEL_DOCUMENT_SET_H
#define CONFTSV_MODEL_DOCUMENT_SET_H

#include "base/mem.h"
#include "model/unflatten.h"

/* All zero is empty. It must not move once it has rows. */
struct document_set {
	struct arena arena;
	struct table by_name;
	VEC(struct document_file *) files; /* in order of first appearance */
	struct unflattener unflattener;
	struct tree *latest_tree;
	VEC(struct row) comments; /* until the end: their entries may come later, or never */
	struct error error;       /* the first contradiction */
};

struct document_file {
	struct str name;
	struct table by_number; /* filled only once a document comes out of order */
	VEC(struct tree *) docs;
};

/* A row_handler for a struct document_set. It ignores del, rename and before rows. A comment row
 * gives its entry, if there is one, a node_comment. */
void document_set_put(void *context, const struct row *row);

/* After the last row: orders each file's documents and each sequence's items. False: see `error`.
 */
bool document_set_finish(struct document_set *documents);
void document_set_free(struct document_set *documents);

#endif
