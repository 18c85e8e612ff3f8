/* Which rows lie at or below the matches of some selectors, in documents that pass some tests. */
#ifndef CONFTSV_QUERY_ROW_SELECTION_H
#define CONFTSV_QUERY_ROW_SELECTION_H

#include "query/match.h"
#include "row/path_pattern.h"

struct selection {
	const test_list *where;
	pattern_list plain;                /* the selectors without a test */
	VEC(struct tested_pattern) tested; /* the others */
	bool passes;                       /* the current document does */
	struct arena arena;
	node_list found;
	struct buf path;
};

/* The lists must outlive it. */
void selection_init(struct selection *selection, const selector_list *selectors,
		    const test_list *where);

/* If not, a row's path alone decides, and selection_enter is not needed. */
static inline bool selection_has_tests(const struct selection *selection)
{
	return selection->tested.count || selection->where->count;
}

/* Runs the tests on the document whose rows come next. */
bool selection_enter(struct selection *selection, const struct tree *tree, struct error *error);

/* Whether no path at all is selected in that document. */
bool selection_is_empty(const struct selection *selection);

/* The path need not exist in the tree beyond the last test: a del row's does not. */
bool selection_has(const struct selection *selection, struct str path);

/* The same for a path in a document without data, which passes no test. */
static inline bool selection_has_untested(const struct selection *selection, struct str path)
{
	return selection->where->count == 0 && patterns_cover(&selection->plain, path);
}

void selection_free(struct selection *selection);

#endif
