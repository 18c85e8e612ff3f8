/* Finding the file on this machine that holds the schema with a given URI. */
#ifndef CONFTSV_SCHEMA_LOCATE_H
#define CONFTSV_SCHEMA_LOCATE_H

#include "schema/registry.h"

/*
 * Looks beside the file of `from`, then by $id in the registry's directories, and then among the
 * drafts' own metaschemas. `address` is the reference as written, without its fragment, and `uri`
 * what it resolves to. The name is NUL-terminated, and empty if there is no such file.
 */
struct str locate_schema(struct registry *registry, const struct resource *from, struct str address,
			 struct str uri);

#endif
