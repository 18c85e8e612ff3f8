/* The problems of one document, reported together and in the order of their lines. */
#ifndef CONFTSV_SPEC_VERDICT_H
#define CONFTSV_SPEC_VERDICT_H

#include "spec/spec.h"

enum {
	NODE_INVALID = NODE_FIRST_FREE_FLAG, /* it has a problem, or something below it has */
	NODE_DECLARED = NODE_FIRST_FREE_FLAG << 1,
	NODE_ON_PATH = NODE_FIRST_FREE_FLAG << 2, /* the spec declares something below it */
};

struct problem {
	uint32_t line;
	struct str text;
	size_t arrival;
};

/* The caller sets tree and arena for each document; the rest starts as zero. */
struct verdict {
	const struct tree *tree;
	struct arena *arena;
	VEC(struct problem) problems;
	struct buf text; /* of the problem that is being put into words */
};

/* Starts the text with the node's path, and `below` after it. */
struct buf *verdict_begin(struct verdict *verdict, const struct node *node, struct str below);

/* Keeps the text, at the node's line or, for a default, that of what holds it. */
void verdict_keep(struct verdict *verdict, const struct node *node);

/* Skips a check that uses an invalid value, or a missing one unless it asks about None. */
void verdict_run_check(struct verdict *verdict, const struct spec *spec, const struct check *check);

/* Prints and forgets the problems, and writes an error row if rows are wanted. */
void verdict_report(struct verdict *verdict);

#endif
