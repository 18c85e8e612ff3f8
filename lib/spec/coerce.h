/* The step before validation: a value that is only text gets its parameter's type. */
#ifndef CONFTSV_SPEC_COERCE_H
#define CONFTSV_SPEC_COERCE_H

#include "schema/problems.h"
#include "schema/schema.h"

/* Where a value comes from decides how much of it is taken as given. */
enum reading {
	READ_CONFIG, /* its type counts, unless it is bare; ambiguous spellings are replaced */
	READ_SPEC,   /* only its text counts, and the text stays */
	READ_TYPED,  /* from a command line or the environment; it gets the plainest spelling */
};

struct typing {
	enum reading reading;
	enum yaml_version version;
	struct problems *problems; /* its arena takes the new texts */
};

/*
 * For a value and, if it is a list, its items. What cannot have a declared type is left for the
 * validator to refuse. False if the value is a number with a problem, which has been added.
 */
bool typing_apply(const struct typing *typing, const struct schema *schema, struct node *value);

/* Gives a scalar one of the kinds if its text can be read so, and its own type if that is one. */
void typing_read_text(struct arena *arena, struct node *node, unsigned kinds);

/* Gives each bare value at and below the node the type and value that the version reads. */
void typing_settle_all(struct arena *arena, struct node *node, enum yaml_version version);

/* The value that a person typed. A list's items are separated by commas. */
struct node *typing_parse(struct arena *arena, const struct schema *schema, struct str text);

#endif
