/* Reading and applying the operator and right side of a test, such as "!= web" or "<= 5". */
#ifndef CONFTSV_QUERY_PREDICATE_H
#define CONFTSV_QUERY_PREDICATE_H

#include "model/node.h"
#include "model/number.h"
#include "regex/regex.h"

enum predicate_operator {
	COMPARE_NOTHING, /* the test only asks whether its path exists */
	COMPARE_EQUAL,
	COMPARE_REGEX,
	COMPARE_LESS,
	COMPARE_LESS_OR_EQUAL,
	COMPARE_GREATER,
	COMPARE_GREATER_OR_EQUAL,
};

/* All zero is COMPARE_NOTHING. It points into the text that it was parsed from. */
struct predicate {
	enum predicate_operator kind;
	struct str text; /* without its quotes */
	bool is_quoted;
	struct regex *regex;
	struct number *number; /* if the text is to be compared as one */
};

/* Whether an operator starts the text. */
bool predicate_starts(struct str text);

/*
 * Reads `rest`, the end of `test` after its path. != and !=~ give the positive comparison, and flip
 * *negated. Call predicate_free after a failure too.
 */
bool predicate_parse(struct predicate *predicate, struct str test, struct str rest, bool *negated,
		     struct error *error);

/* Whether an equal value must have the very text, so that a file without it has no such value. */
bool predicate_needs_text(const struct predicate *predicate);

/* False too if it cannot be told. The error is then set, and its place left to the caller. */
bool predicate_holds(const struct predicate *predicate, const struct node *node,
		     struct error *error);

void predicate_free(struct predicate *predicate);

#endif
