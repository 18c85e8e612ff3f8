/*
 * Finding each document's schema. The first of these that exists is taken:
 *
 *   1. the one that a comment names, as for yaml-language-server or Taplo;
 *   2. the one that the key $schema names;
 *   3. values.schema.json, beside a Helm chart's values.yaml;
 *   4. that of its Kubernetes apiVersion and kind;
 *   5. that of a catalog's entry for the file's name.
 *
 * A schema is compiled when the first document needs it. Each has a registry of its own, since
 * unrelated schemas often have the same $id.
 */
#ifndef CONFTSV_SCHEMA_DISCOVERY_H
#define CONFTSV_SCHEMA_DISCOVERY_H

#include "model/source.h"
#include "schema/catalog.h"
#include "schema/kind_index.h"

struct discovery;

/*
 * `settings` is an empty registry with a store, of which the others are copies. Its version may be
 * YAML_UNSTATED: manifests and chart values are then read as by Kubernetes, and the rest as 1.2.
 */
struct discovery *discovery_new(const struct registry *settings);
void discovery_free(struct discovery *discovery);

/* For the caller to add the input's files to. */
struct kind_index *discovery_kinds(struct discovery *discovery);

/* Whether a comment in the text may name a schema. The source then needs spans. */
bool discovery_needs_comments(struct str text);

/* A document, or an item of a Kubernetes List. */
struct discovery_query {
	struct str name; /* the file's, NUL-terminated */
	struct catalog_matches entries;
	const struct source *source; /* NULL for an item */
	uint32_t doc;
	struct node *root;
};

struct discovered_schema {
	const struct schema *schema; /* NULL if there is none */
	struct registry *registry;
	struct str name;
	bool is_by_kind, is_built_in_kind, is_for_chart;
	struct str lacking_key; /* /kind or /apiVersion, for a manifest that has only the other */
	struct error missing;   /* the first that was named and not found; the caller frees it */
};

/* On any thread. False, with the error set, if the schema is there but cannot be compiled. */
bool discovery_find(struct discovery *discovery, const struct discovery_query *query,
		    struct arena *scratch, struct discovered_schema *found, struct error *error);

#endif
