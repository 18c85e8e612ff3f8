/* Filling defaults into a document. */
#ifndef CONFTSV_SCHEMA_DEFAULTS_H
#define CONFTSV_SCHEMA_DEFAULTS_H

#include "schema/registry.h"

/*
 * Adds a key that the parent lacks, with a copy of `value`, or as a null if that is NULL. A null
 * parent becomes a mapping. The new rows are stamped with the first part of their path that was
 * missing, so tsvpatch never lets them replace a value that we did not see.
 */
struct node *defaults_add(struct tree *tree, struct arena *arena, struct node *parent,
			  struct str key, const struct node *value);

/*
 * Gives each mapping the defaults of the `properties` that it lacks, from the schemas that apply to
 * it. A default that its own schema refuses is left out. Fails as schema_validate does.
 */
bool defaults_fill(struct registry *registry, const struct schema *schema, struct tree *tree,
		   struct arena *arena, struct error *error);

#endif
