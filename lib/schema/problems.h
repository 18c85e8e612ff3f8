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

/* All zero is ready for problems_start. */
struct problems {
	struct arena *arena;
	VEC(struct problem) list;
	struct buf text;     /* of the next problem: write here, then call problems_add... */
	int64_t hint_effort; /* spent on looking for the nearest keys */
	const struct tree *from_rows;
	struct table edit_marks; /* by a node's address; see problems_before_respelling */
};

/*
 * Forgets the last document. If this one was built from rows, pass its tree: a problem then says
 * so if a filter has changed or added the value, since the file's line does not show it.
 */
void problems_start(struct problems *problems, struct arena *arena, const struct tree *from_rows);

/* Call this before bare values at and below the node get their types, which looks like an edit. */
void problems_before_respelling(struct problems *problems, const struct node *node);

/* These take the text and leave it empty. A default is on the line of what holds it. */
void problems_add(struct problems *problems, const struct node *value);
void problems_add_placeless(struct problems *problems, const struct node *node);
void problems_add_at_line(struct problems *problems, uint32_t line);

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
