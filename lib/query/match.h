/*
 * Finding what a selector matches in a tree. A test that cannot be decided, as when a regular
 * expression cannot be run to its end, sets the error, at the value's place, and stops the search.
 */
#ifndef CONFTSV_QUERY_MATCH_H
#define CONFTSV_QUERY_MATCH_H

#include "model/tree.h"
#include "query/selector.h"
#include "row/path.h"

/* Sets `found` to the nodes that the first `steps` steps match, once each and in document order. */
bool match_selector(const struct tree *tree, const struct selector *selector, size_t steps,
		    node_list *found, struct error *error);

/* The same for what any of several whole selectors matches. */
bool match_selectors(const struct tree *tree, const selector_list *selectors, node_list *found,
		     struct error *error);

/* The same for any run of steps, from a node of the tree. */
bool match_steps(const struct tree *tree, struct node *start, const struct selector_step *steps,
		 size_t count, node_list *found, struct error *error);

/* The child whose key is the step's `literal`, or NULL. */
struct node *match_literal(const struct selector_step *step, const struct node *parent);

/* Whether the document passes all the tests. False too if the error gets set. */
bool match_tests(const struct tree *tree, const test_list *tests, struct error *error);

/* Fails with "PATH" and the rest of the message, at the node's line. */
bool match_refuse(const struct tree *tree, const struct node *node, struct error *error,
		  const char *format, ...) PRINTF(4, 5);

#endif
