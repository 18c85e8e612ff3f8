/* Many documents from rows in any order. */
#ifndef CONFTSV_MODEL_FOREST_H
#define CONFTSV_MODEL_FOREST_H

#include "base/mem.h"
#include "model/gather.h"

/* All zero is empty. It must not move once it has rows. */
struct forest {
	struct arena arena;
	struct table by_name;
	VEC(struct forest_file *) files; /* in order of first appearance */
	struct gatherer gatherer;
	struct tree *latest_tree;
	VEC(struct row) comments; /* until the end: their entries may come later, or never */
	struct error error;       /* the first contradiction */
};

struct forest_file {
	struct str name;
	struct table by_number; /* filled only once a document comes out of order */
	VEC(struct tree *) docs;
};

/* A row_handler for a struct forest. It ignores del, rename and before rows. A comment row
 * gives its entry, if there is one, a node_comment. */
void forest_put(void *context, const struct row *row);

/* After the last row: orders each file's documents and each sequence's items. False: see `error`.
 */
bool forest_finish(struct forest *forest);
void forest_free(struct forest *forest);

#endif
