/* The three-way merge: each stamped row against what the file holds now. See conftsv-rows(5). */
#ifndef CONFTSV_EDIT_JUDGE_H
#define CONFTSV_EDIT_JUDGE_H

#include "edit/draft.h"

enum ruling {
	RULING_UNSTAMPED, /* it means what it says */
	RULING_AGREES,    /* the file says the same */
	RULING_FITS,      /* the file still holds what the row's maker saw */
	RULING_STALE,     /* nobody edited the row, and the file has changed */
	RULING_CONFLICT,  /* both have changed */
};

/* A row that may ask for something. */
struct ask {
	struct row row;
	enum ruling ruling;
	struct node *root;  /* of its document; NULL if there is none */
	struct node *node;  /* that it was applied to */
	struct str in_file; /* for a message, if it is stale or in conflict: what the file holds */
};

typedef VEC(struct ask) ask_list;

/* Rules on each row. Call it once the roots are set, and before any row is applied. */
void judge_all(struct draft *draft, ask_list *asks);

/* Fails with "PATH: message" at the row's place. */
#define ASK_FAIL(draft, ask, format, ...) \
	FAIL((draft)->error, (ask)->row.file, (ask)->row.line, "%.*s: " format, \
	     STR_ARG((ask)->row.path), __VA_ARGS__)

/* Without a stamp, all that shows a changed file is a line that is neither 0 nor the node's. */
bool judge_line(const struct draft *draft, const struct ask *ask, const struct node *node);

/* Fails with both values. */
bool judge_refuse(const struct draft *draft, const struct ask *ask);

#endif
