/* A path pattern whose segments may be tests, as in /containers/[name=web]/image, once parsed. */
#ifndef CONFTSV_QUERY_SELECTOR_H
#define CONFTSV_QUERY_SELECTOR_H

#include "base/mem.h"
#include "regex/regex.h"

struct selector_step {
	struct str text;            /* as written: a segment for row/path_pattern.h, or a test */
	struct selector_test *test; /* NULL for a segment */
};

/* All zero is empty. It points into the text that it was parsed from. Threads may share one. */
struct selector {
	struct str text;
	VEC(struct selector_step) steps; /* none for the root */
};

struct selector_test {
	struct selector path;
	enum { TEST_EXISTS, TEST_EQUALS, TEST_SEARCHES } kind;
	bool negated;
	struct str value;    /* for TEST_EQUALS */
	struct regex *regex; /* for TEST_SEARCHES */
};

typedef VEC(struct selector) selector_list;
typedef VEC(struct selector_test) test_list;

/* These fill a zeroed struct, which must be freed after a failure too. */
bool selector_parse(struct selector *selector, struct str text, struct error *error);
bool selector_parse_test(struct selector_test *test, struct str text, struct error *error);

/* Parses PATTERN=VALUE. */
bool selector_parse_assignment(struct selector *selector, struct str text, struct str *value,
			       struct error *error);

/* Whether the step is a key or an index, with no star. */
static inline bool step_is_plain(const struct selector_step *step)
{
	return !step->test && !str_has(step->text, '*');
}

static inline bool step_is_any_depth(const struct selector_step *step)
{
	return str_is(step->text, "**");
}

/* The number of steps up to and with the last test. */
size_t selector_tested_steps(const struct selector *selector);

/* The text from this step on, with its leading slash. It is empty after the last step. */
struct str selector_text_from(const struct selector *selector, size_t step);

void selector_free(struct selector *selector);
void selectors_free(selector_list *selectors);
void tests_free(test_list *tests);

#endif
