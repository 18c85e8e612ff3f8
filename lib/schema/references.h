/* From a reference to the schema that it names, which may mean reading another file. */
#ifndef CONFTSV_SCHEMA_REFERENCES_H
#define CONFTSV_SCHEMA_REFERENCES_H

#include "schema/registry.h"

/* Sets the target of a reference that stands in `from`, unless it has one. */
bool resolve_reference(struct registry *registry, struct resource *from,
		       struct reference *reference, struct error *error);

#endif
