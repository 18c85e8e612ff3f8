/*
 * Removing, adding and moving the entries of a list in brackets, in any format. It looks after
 * the commas, the lines and the comments, and the format writes the entries.
 */
#ifndef CONFTSV_FORMAT_BRACKETED_LIST_H
#define CONFTSV_FORMAT_BRACKETED_LIST_H

#include "format/rearrangement.h"

/* How the entries beside a new one are laid out. */
struct spacing {
	struct str newline;
	bool own_lines;    /* each stands on a line of its own; then the next two are set */
	struct str margin; /* their indentation */
	struct str unit;   /* what that adds to the indentation of the opening bracket's line */
	bool tight;        /* no space follows the commas */
};

struct brackets {
	const struct splicing *splicing;
	size_t open, close; /* where the two brackets stand */
	const struct rearrangement *plan;
	struct str unit; /* one step of indentation, for brackets that show none */

	/* Makes the edits inside an entry that stays or moves, its key's included. */
	void (*edit)(void *context, const struct slot *slot);
	/* Adds a new entry, with its key, and with no margin before it and no comma after it. */
	void (*emit)(void *context, struct buf *out, const struct node *child,
		     const struct spacing *spacing);
	void *context;

	bool tight; /* as in struct spacing, for a lone item, which does not show it */

	/* An array that may be spread over lines if new items take its one line past the width. */
	const struct node *array;
	size_t width;
	bool last_comma; /* if no other array shows whether there is one */
};

/*
 * False, with no edit made, if the brackets hold neither entries nor comments. They show no
 * layout then, and the caller writes the whole value anew.
 */
bool brackets_splice(const struct brackets *brackets);

#endif
