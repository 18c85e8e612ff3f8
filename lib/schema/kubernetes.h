/*
 * Kubernetes' manifests, and its dialect of JSON Schema. A schema is translated in place to draft
 * 7, with the strictness of `kubectl --validate=strict`. Its patterns stay Go's.
 */
#ifndef CONFTSV_SCHEMA_KUBERNETES_H
#define CONFTSV_SCHEMA_KUBERNETES_H

#include "schema/registry.h"

#define KUBERNETES_KIND_KEYWORD "x-kubernetes-group-version-kind"
#define KUBERNETES_CUSTOM_KIND "CustomResourceDefinition"

struct kubernetes_kind {
	struct str group, version, kind;
};

/* False unless the node is a manifest, with an apiVersion and a kind. */
bool kubernetes_kind_of(const struct node *node, struct kubernetes_kind *kind);

/* The items of a List, which are manifests of any kinds. NULL for other nodes. */
struct node *kubernetes_list_items(const struct node *node);

/* Makes the registry one for Kubernetes' schemas. */
void kubernetes_prepare_registry(struct registry *registry);

/* For a file with schemas of built-in kinds: an OpenAPI document, or one schema cut out of it. */
void kubernetes_translate_file(struct arena *arena, struct node *root);

/* The mapping in which such a file has its named schemas, or NULL. */
struct node *kubernetes_definitions(const struct node *root);

/* For the openAPIV3Schema of a CustomResourceDefinition. */
void kubernetes_translate_custom(struct arena *arena, struct node *schema);

/*
 * For a schema's file that was not found by a kind. If it is Kubernetes', this translates it,
 * prepares the empty registry and returns true.
 */
bool kubernetes_adopt_file(struct registry *registry, struct node *root);

/*
 * Fails for a CustomResourceDefinition or an OpenAPI document. Taken whole for a schema, these have
 * no keywords, so every config would pass.
 */
bool kubernetes_require_one_schema(const struct tree *tree, struct error *error);

/* Removes the keys whose value is null. To a built-in kind they are fields that are not set. */
void kubernetes_drop_nulls(struct arena *arena, struct node *manifest);

/* Whether a kustomization in the file's directory or above names it as a patch. */
bool kubernetes_is_patch(const char *name);

#endif
