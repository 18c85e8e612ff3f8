/* From a reference to the schema that it names, which may mean reading another file. */
#ifndef CONFTSV_SCHEMA_REFERENCES_H
#define CONFTSV_SCHEMA_REFERENCES_H

#include "schema/registry.h"

/* Sets the target of a reference that stands in `from`, unless it has one. */
bool resolve_reference(struct registry *registry, struct resource *from,
		       struct reference *reference, struct error *error);

/* The part of a schema's file that "#/pointer" or "#anchor" names. NULL with the error set. */
const struct schema *references_find_part(struct registry *registry, const struct schema *root,
					  struct str fragment, struct error *error);

/* Follows every reference, so that the registry lists all files. The error is the first. */
bool references_resolve_all(struct registry *registry, struct error *error);

/*
 * The NUL-terminated name of the local file for an address without a fragment, or an empty one:
 * by $id in the store, among the drafts' own metaschemas, or by file name in the store.
 */
struct str references_locate(struct schema_store *store, struct arena *arena, struct str address);

#endif
