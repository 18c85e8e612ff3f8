/* From a draft without text to the rows that ask tsvpatch for its changes. */
#ifndef CONFTSV_PATCH_DRAFT_TO_ROWS_H
#define CONFTSV_PATCH_DRAFT_TO_ROWS_H

#include "edit/draft.h"
#include "model/row_sink.h"

/* For a new last item: rows give it its index, by which tsvget finds it, rather than "-". */
enum { DRAFT_NUMBERED = DRAFT_FIRST_PRIVATE << 12 };

/*
 * Writes rows that are the whole result for tsv2yaml, and for tsvpatch the changes of the draft
 * and of all earlier filters. The tree is as a filter gets it (model/result_tree.h). `root` comes
 * from draft_from_tree for its root, and has been settled.
 */
void draft_to_rows(struct row_sink *sink, struct draft *draft, const struct tree *tree,
		   struct node *root);

/* The same without a draft. The tree may have gained keys, as from a schema's defaults. */
void tree_to_rows(struct row_sink *sink, const struct tree *tree, struct arena *arena);

struct row_writer {
	struct row_sink *sink;
	const struct tree *tree;
	struct arena *arena;
	bool changes_only;           /* leave out what the draft has not changed */
	struct table *changed_lines; /* for draft_to_rows; else NULL */
};

/* Unless the tree `is_result`, the draft may be that of any node whose path the sink has. */
void draft_part_to_rows(const struct row_writer *writer, struct node *node);

#endif
