/* One parameter of a spec. What it accepts is a schema, as for JSON Schema. */
#ifndef CONFTSV_SPEC_PARAM_H
#define CONFTSV_SPEC_PARAM_H

#include "model/expect_shape.h"
#include "schema/registry.h"

/* Both end with NULL. The types are in the order of enum json_kind, and "any" comes last. */
extern const char *const param_type_names[];
extern const char *const bound_names[];

struct param {
	struct str name; /* first, for struct table */
	struct str path; /* as a pattern */
	bool is_env, required, has_wildcard;
	unsigned kinds;                  /* as declared: KIND_ANY for "any" */
	unsigned item_kinds;             /* KIND_ANY if they are not declared */
	struct node *options, *fallback; /* NULL if it has none */
	struct str help;
	struct schema schema;
};

/* A field that is there but null is as good as left out. */
struct node *spec_field(const struct node *entry, const char *name);

/* Passes NULL, and a scalar. */
bool spec_expect_text(const struct shape_check *shape, const struct node *field);

/* Reads all but the name. The options and the default get their declared types. */
bool param_read(struct param *param, struct registry *registry, const struct shape_check *shape,
		const struct node *entry);

#endif
