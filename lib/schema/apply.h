/* The keywords that apply other schemas: to the same value, or to its items and keys. */
#ifndef CONFTSV_SCHEMA_APPLY_H
#define CONFTSV_SCHEMA_APPLY_H

#include "schema/visit.h"

/* `wants` is a set of enum want. No node may change between two calls in one run. */
struct outcome apply_schema(struct schema_run *run, const struct schema *schema,
			    const struct node *node, unsigned wants);

#endif
