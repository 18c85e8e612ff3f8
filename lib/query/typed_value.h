/* The type that a user's text gets, which depends on where it goes. */
#ifndef CONFTSV_QUERY_TYPED_VALUE_H
#define CONFTSV_QUERY_TYPED_VALUE_H

#include "format/format.h"

struct value_site {
	const struct format *format; /* NULL if unknown */
	const struct node *old;      /* NULL for a new value */
	const struct node *parent;   /* the collection that gets it, or NULL */
};

/*
 * The text as a scalar without a parent. Returns NULL if the text is refused. The error then has
 * a message without a place, and the caller adds the file, the line and the path.
 */
struct node *typed_value(struct arena *arena, struct str text, struct value_site site,
			 struct error *error);

#endif
