/*
 * The type that a user's text gets. It depends on the value that the text replaces, on its
 * neighbours in a list, and on the file's format. tsvedit(1) states the rules under "Values".
 */
#ifndef CONFTSV_QUERY_TYPED_VALUE_H
#define CONFTSV_QUERY_TYPED_VALUE_H

#include "format/format.h"

/* How a text was typed in the places that it went to. */
enum {
	TYPED_LIKE_STRING = 1, /* as a string, because of a string that was there */
	TYPED_BY_GUESS = 2,    /* as something else, with nothing there to go by */
};

struct value_site {
	const struct format *format; /* NULL if unknown */
	const struct node *old;      /* NULL for a new value */
	const struct node *parent;   /* the collection that gets it, or NULL */
	unsigned *typings;           /* if not NULL, it gains the TYPED_ flag that applies */
	bool is_computed; /* nobody typed the text, so its quotes and brackets are no slip */
};

/*
 * The text as a scalar without a parent. Returns NULL if the text is refused. The error then has
 * a message without a place, and the caller adds the file, the line and the path.
 * A new item of a list may cost a look at each of the others.
 */
struct node *typed_value(struct arena *arena, struct str text, struct value_site site,
			 struct error *error);

/* Fails if the flags from all places of one edit show that it would write two types. */
bool typed_value_check_typings(struct str text, unsigned typings, struct error *error);

/*
 * The value for an edit or option whose name ends in :str or :yaml, wherever it goes; NULL if the
 * text is refused. Threads may share it.
 */
struct node *typed_value_by_suffix(struct arena *arena, struct str name, struct str text,
				   struct error *error);

#endif
