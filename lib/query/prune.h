/*
 * Telling from a source which values no pattern can match, so that neither nodes nor rows are made
 * for them. It keeps all that a match or a test may need, and sometimes more.
 */
#ifndef CONFTSV_QUERY_PRUNE_H
#define CONFTSV_QUERY_PRUNE_H

#include "model/expand_aliases.h"
#include "query/selector.h"

enum { PRUNER_MOST_STATES = 63 };

/* Threads may share one. It points into the selectors and the tests. */
struct pruner {
	struct pruning pruning; /* first, as its function finds the pruner by it */
	/* A state of the pruning has a bit for each step that may come next. */
	struct pruner_step {
		const struct selector_step *step;
		uint64_t next; /* the state at a child that the step leads to */
		const struct selector_test
			*equality; /* a test that a look at one key can rule out */
		uint32_t index;    /* the step as an index, or UINT32_MAX */
		bool takes_any_key;
	} steps[PRUNER_MOST_STATES];
	size_t count;
	bool is_full;
};

/* Returns the pruning, or NULL if the patterns are too long for one. */
const struct pruning *pruner_start(struct pruner *pruner, const selector_list *selectors,
				   const test_list *where);

/* Whether the value's keys alone show that it fails the test, or one of those that follow it. */
bool prune_surely_fails(const struct source *source, uint32_t value,
			const struct selector_test *test);

#endif
