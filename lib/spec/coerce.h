/* Type coercion, the step before validation: untyped text gets its parameter's type. */
#ifndef CONFTSV_SPEC_COERCE_H
#define CONFTSV_SPEC_COERCE_H

#include "schema/problems.h"
#include "schema/schema.h"

/* Where a value comes from decides how much of it is taken as given. */
enum value_origin {
	ORIGIN_CONFIG, /* its type counts, unless it is bare; ambiguous spellings are replaced */
	ORIGIN_SPEC,   /* only its text counts, and the text stays */
	ORIGIN_USER,   /* from a command line or the environment; it gets the plainest spelling */
};

struct coercion {
	enum value_origin origin;
	enum yaml_version version;
	struct problems *problems; /* its arena takes the new texts */
};

/*
 * For a value and, if it is a list, its items. What cannot have a declared type is left for the
 * validator to refuse. False if the value is a number with a problem, which has been added.
 */
bool coerce_value(const struct coercion *coercion, const struct schema *schema, struct node *value);

/* Gives a scalar one of the kinds if its text can be read so, and its own type if that is one. */
void coerce_text(struct arena *arena, struct node *node, unsigned kinds);

/* Gives each bare value at and below the node the type and value that the version reads. */
void coerce_bare_values(struct arena *arena, struct node *node, enum yaml_version version);

/* The value that a person typed. A list's items are separated by commas. */
struct node *coerce_parse(struct arena *arena, const struct schema *schema, struct str text);

#endif
