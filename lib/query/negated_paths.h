/*
 * The paths of a command's != and !=~ tests, and whether the input has them anywhere. Everything
 * passes such a test if its path is misspelt, so a command must not act on the result then.
 *
 * The other tests do not narrow the search: for /l/[name=a]/env/[value!=1], a value in the env of
 * any item of l, in any document, will do.
 *
 * The path of a test for absence, [!path], may well be nowhere. It counts as misspelt only if a key
 * that is nearly the same stands in its place.
 */
#ifndef CONFTSV_QUERY_NEGATED_PATHS_H
#define CONFTSV_QUERY_NEGATED_PATHS_H

#include <stdatomic.h>

#include "query/nearest_path.h"

struct negated_path {
	const struct selector_test *test;
	const struct selector *owner; /* NULL for a test of documents */
	struct selector path;         /* from the root; its steps are borrowed */
	atomic_bool exists, has_lookalike;
	struct nearest_path near;
};

/* All zero is empty. Once all is added, threads may share it. */
typedef VEC(struct negated_path) negated_paths;

/* What is added must outlive the list. */
void negated_paths_add(negated_paths *paths, const struct selector *selector, bool takes_absence);
void negated_paths_add_tests(negated_paths *paths, const test_list *tests, bool takes_absence);

/* For an edit's second pattern, which may start at any node. */
void negated_paths_add_operand(negated_paths *paths, const struct selector *owner,
			       const struct selector *operand);

/* Whether a file with this text may have one of the paths that have not been found yet. */
bool negated_paths_may_be_in(const negated_paths *paths, struct str text);

void negated_paths_search(negated_paths *paths, const struct tree *tree);

/* Looks for what was meant by those that have not been found. One thread at a time. */
void negated_paths_find_nearest(negated_paths *paths, const struct tree *tree);

/* Judged by the documents so far. */
bool negated_path_seems_misspelt(const struct negated_path *path);

/* The first that seems misspelt, or NULL. */
const struct negated_path *negated_paths_missing(const negated_paths *paths);

/* Adds the message that it is missing. */
void negated_path_describe(struct buf *message, const struct negated_path *path);

void negated_paths_free(negated_paths *paths);

#endif
