/* A parsed pattern, such as /containers/[name=web]/image. conftsv-patterns(7) has the syntax. */
#ifndef CONFTSV_QUERY_SELECTOR_H
#define CONFTSV_QUERY_SELECTOR_H

#include "base/mem.h"
#include "query/predicate.h"

enum step_kind {
	STEP_KEY,       /* a key or an index */
	STEP_QUOTED,    /* a key, and never an index */
	STEP_FROM_END,  /* -1 is a sequence's last item, and a key in a mapping */
	STEP_GLOB,      /* with a star */
	STEP_ANY_DEPTH, /* two stars */
	STEP_TEST,
};

/* One level of a path. A segment gives one step, or several: list[0] gives list and 0. */
struct selector_step {
	enum step_kind kind;
	struct str text;            /* spelled as a path's segment is; of a test, as written */
	struct selector_test *test; /* of a STEP_TEST */
	/*
	 * Set in the first step of a segment that has a special meaning, such as a* or list[0]. If
	 * a mapping has this very key, the key stands for all `segment_steps` steps of the segment.
	 */
	struct str literal;
	size_t segment_steps;
	bool follows_any_depth; /* here or in an outer path, so a search may reach it many times */
	char *storage;          /* of `text`, if that had to be respelled */
};

/* All zero is empty. It points into the text that it was parsed from. Threads may share one. */
struct selector {
	struct str text;
	VEC(struct selector_step) steps; /* none for the root */
};

struct selector_test {
	struct str text; /* as written, without the brackets */
	struct selector path;
	struct predicate predicate;
	bool negated;
	struct selector_test *next; /* [b] in [a][b] */
};

typedef VEC(struct selector) selector_list;
typedef VEC(struct selector_test) test_list;

/* These fill a zeroed struct, which must be freed after a failure too. */
bool selector_parse(struct selector *selector, struct str text, struct error *error);
bool selector_parse_test(struct selector_test *test, struct str text, struct error *error);

/* Parses PATTERN=VALUE. */
bool selector_parse_assignment(struct selector *selector, struct str text, struct str *value,
			       struct error *error);

/* Whether the step names one key or item. */
static inline bool step_is_plain(const struct selector_step *step)
{
	return step->kind <= STEP_FROM_END;
}

/* The number of steps up to and with the last one that a row's path alone cannot decide. */
size_t selector_tested_steps(const struct selector *selector);

void selector_free(struct selector *selector);
void selectors_free(selector_list *selectors);
void tests_free(test_list *tests);

#endif
