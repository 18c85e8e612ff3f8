/* A filter for the rows at or below the matches of some selectors, in documents that pass tests. */
#ifndef CONFTSV_QUERY_ROW_SELECTION_H
#define CONFTSV_QUERY_ROW_SELECTION_H

#include "model/source.h"
#include "query/match.h"
#include "query/match_path.h"
#include "row/stored_rows.h"

/* The caller sets the members above the blank line, and then calls selection_start. */
struct selection {
	const selector_list *selectors;
	const test_list *where;
	bool invert;
	row_handler *handle; /* gets the selected rows, in their order */
	void *context;

	struct tested_pattern *tested; /* for each selector */
	bool needs_tree;               /* a row's path alone does not decide */
	bool passes;                   /* the current document does */
	struct arena arena;
	node_list found;
	struct buf path;

	/* Whether a* is a glob or a key is known only at the document's end. Rows wait for that. */
	VEC(struct str) literals;
	bool may_have_literals;
	struct literal_keys known;
	struct buf waiting, waiting_file;
	struct path_pieces waiting_paths;
	uint32_t waiting_doc;
};

void selection_start(struct selection *selection);

/* If it needs a tree: runs the tests on the document whose rows come next. */
bool selection_enter(struct selection *selection, const struct tree *tree, struct error *error);

/* Whether that document passes, and has a match for the selector's steps up to its last test. */
bool selection_may_match(const struct selection *selection, size_t selector);

/* Whether no row at all is selected in that document. */
bool selection_is_empty(const struct selection *selection);

/* Optional: saves the rows of this document from waiting, if it has none of the literal keys. */
void selection_preview(struct selection *selection, const struct source *source, uint32_t doc);

/* A row_handler. The path need not exist in the tree beyond the last test: a del row's does not. */
void selection_add(void *context, const struct row *row);

/* The same for a row that is in no tree, and so passes no test. */
void selection_add_untested(struct selection *selection, const struct row *row);

/* Hands over the rows that wait. Call it at the end, and before another document is entered. */
void selection_flush(struct selection *selection);

void selection_free(struct selection *selection);

#endif
