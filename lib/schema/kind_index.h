/*
 * Finding the schema of a Kubernetes kind, among CustomResourceDefinitions and the schemas that
 * have x-kubernetes-group-version-kind. The input's own files come before the store's. Only files
 * whose name or text has the kind are parsed, and only the schema that is asked for is compiled.
 */
#ifndef CONFTSV_SCHEMA_KIND_INDEX_H
#define CONFTSV_SCHEMA_KIND_INDEX_H

#include "schema/kubernetes.h"

struct kind_index;

struct kind_schema {
	const struct schema *schema; /* NULL if there is none */
	struct str file;
	bool is_custom;
};

/* The schemas go into the registry, which has been prepared for them and has a store. */
struct kind_index *kind_index_new(struct registry *registry);
void kind_index_free(struct kind_index *index);

/*
 * Before the first search. `text` is that of a pipe, and NULL for a file that can be read again.
 * Both must last as long as the index.
 */
void kind_index_add_input(struct kind_index *index, struct str name, const struct buf *text);

/* On any thread. False, with the error set, if the kind's schema is malformed. */
bool kind_index_find(struct kind_index *index, const struct kubernetes_kind *kind,
		     struct kind_schema *found, struct error *error);

/* On any thread. Whether there is any schema in this API group, or for a kind of this name. */
bool kind_index_knows_group(struct kind_index *index, struct str group);
bool kind_index_knows_kind(struct kind_index *index, struct str kind);

#endif
