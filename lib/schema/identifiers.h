/* The keywords that say which draft a schema follows and what it is called. */
#ifndef CONFTSV_SCHEMA_IDENTIFIERS_H
#define CONFTSV_SCHEMA_IDENTIFIERS_H

#include "schema/registry.h"

/* Sets *draft from the node's $schema, if it has one. Fails on one that we do not know. */
bool identifiers_read_draft(const struct node *source, enum schema_draft *draft, struct str file,
			    struct error *error);

/*
 * Registers the schema under its $id and anchors. schema->resource starts as the one around it, and
 * becomes a new one if there is an $id.
 */
bool identifiers_register(struct registry *registry, struct schema *schema,
			  const struct node *source, struct error *error);

#endif
