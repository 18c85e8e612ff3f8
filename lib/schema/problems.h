/* What is wrong with one document, in words, and the wording that specs and schemas share. */
#ifndef CONFTSV_SCHEMA_PROBLEMS_H
#define CONFTSV_SCHEMA_PROBLEMS_H

#include "base/mem.h"
#include "model/tree.h"

struct problem {
	uint32_t line;
	struct str place; /* a path or "the document"; empty if the text needs none */
	struct str text;
	const struct node *invalid; /* the value at fault; NULL if it is a key or a check */
	size_t arrival;
};

/* The caller sets the arena for each document; the rest starts as zero. */
struct problems {
	struct arena *arena;
	VEC(struct problem) list;
	struct buf text;     /* of the next problem: write here, then call problems_add... */
	int64_t hint_effort; /* spent on looking for the nearest keys */
};

/* These take the text and leave it empty. A default is on the line of what holds it. */
void problems_add(struct problems *problems, const struct node *value);
void problems_add_placeless(struct problems *problems, const struct node *node);

/* The text may hold a remark. `below` is the missing part of the path. */
void problems_add_missing(struct problems *problems, const struct node *parent, struct str below);

/* `nearest` is a known key, or empty. */
void problems_add_unknown(struct problems *problems, const struct node *child, struct str nearest);

/*
 * Whether it is worth comparing one more word with so many known ones. Without this, thousands of
 * unknown keys and thousands of known ones would take quadratic time.
 */
bool problems_afford_hint(struct problems *problems, size_t known);

/* Orders them by line, and drops those that repeat another. */
void problems_sort(struct problems *problems);

/* Adds "place: text". */
void problem_add_text(struct buf *out, const struct problem *problem);

/* Adds a scalar's text, or a list's items joined by commas: the form in which a person types it. */
void value_add_text(struct buf *out, const struct node *value);

void problems_free(struct problems *problems);

#endif
