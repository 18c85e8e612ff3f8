/* Checking values against a schema. After an error the registry is good only for registry_free. */
#ifndef CONFTSV_SCHEMA_VALIDATE_H
#define CONFTSV_SCHEMA_VALIDATE_H

#include "schema/evaluation.h"
#include "schema/problems.h"
#include "schema/registry.h"

/* `wants` is a set of enum want. No node may change between two calls in one run. */
struct schema_result schema_evaluate(struct schema_run *run, const struct schema *schema,
				     const struct node *node, unsigned wants);

/*
 * Adds all that is wrong with the node to the problems. False, with the error set, if there is no
 * verdict: a reference or pattern is bad, or a limit was reached.
 */
bool schema_validate(struct registry *registry, const struct schema *schema,
		     const struct node *node, struct problems *problems, struct error *error);

/*
 * A shortcut for a large document that is valid, which spares its tree and uses the source's
 * threads. False says nothing: schema_validate must then judge the tree.
 */
bool schema_accepts_large(struct registry *registry, const struct schema *schema,
			  const struct source *source, uint32_t doc);

#endif
