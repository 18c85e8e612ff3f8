/*
 * From the tree of a JSON Schema to schemas. A malformed keyword is refused with its line.
 * References and patterns are left for when they are needed.
 */
#ifndef CONFTSV_SCHEMA_COMPILE_H
#define CONFTSV_SCHEMA_COMPILE_H

#include "schema/registry.h"

/*
 * A whole file, whose tree must last as long as the registry. `draft` holds unless the file has a
 * $schema. NULL with the error set.
 */
struct schema *compile_file(struct registry *registry, const struct tree *tree,
			    enum schema_draft draft, struct error *error);

/* A node within the resource, which a reference may name although no keyword makes it a schema. */
struct schema *compile_part(struct registry *registry, struct resource *resource,
			    const struct node *source, struct error *error);

#endif
