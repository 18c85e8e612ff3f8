#include "schema/kubernetes.h"

#include "base/filename.h"
#include "format/load_tree.h"
#include "regex/go_dialect.h"

struct translation {
	struct arena *arena;
	bool is_custom;
	bool is_branch; /* below allOf and its like, which only add conditions to the fields */
};

static bool is_set(const struct node *schema, const char *flag)
{
	return scalar_is_true(node_get_text(schema, flag));
}

bool kubernetes_kind_of(const struct node *node, struct kubernetes_kind *kind)
{
	*kind = (struct kubernetes_kind){STR_NONE, node_get_text(node, "apiVersion"),
					 node_get_text(node, "kind")};
	if (str_has(kind->version, '/'))
		kind->group = str_cut(&kind->version, '/');
	return kind->version.len && kind->kind.len;
}

struct node *kubernetes_list_items(const struct node *node)
{
	struct node *items = node_get(node, "items");

	return items && items->type == TYPE_SEQ &&
			       str_is(node_get_text(node, "apiVersion"), "v1") &&
			       str_is(node_get_text(node, "kind"), "List")
		       ? items
		       : NULL;
}

void kubernetes_prepare_registry(struct registry *registry)
{
	registry->dialect = &go_dialect;
	registry->translate = kubernetes_translate_file;
}

static struct node *put(struct arena *arena, struct node *parent, const char *key, enum type type,
			struct str value)
{
	struct node *node = node_ensure(arena, parent, str_from(key));

	node_set(arena, node, type, STR_NONE, value);
	return node;
}

/* The validator does not look at the keys of a schema's items. */
static void append(struct arena *arena, struct node *list, enum type type, struct str value)
{
	struct node *item = node_new(arena, STR("-"), list->line);

	node_set(arena, item, type, STR_NONE, value);
	node_append(arena, list, item);
}

static void allow_type(struct arena *arena, struct node *schema, struct str name)
{
	struct node *type = node_ensure(arena, schema, STR("type"));
	struct str only = node_has_text(type) ? node_value(type) : STR_NONE;

	if (type->type != TYPE_SEQ)
		node_set(arena, type, TYPE_SEQ, STR_NONE, STR_NONE);
	if (only.len)
		append(arena, type, TYPE_STR, only);
	append(arena, type, TYPE_STR, name);
}

static void translate_types(struct arena *arena, struct node *schema)
{
	/* Go's durations are not ISO 8601's, a path is a uri, and a uuid needs no hyphens. */
	static const char *const own_formats[] = {"duration", "uri", "uuid", NULL};
	struct node *options = node_get(schema, "enum");

	if (is_set(schema, "x-kubernetes-int-or-string") ||
	    str_is(node_get_text(schema, "format"), "int-or-string")) {
		allow_type(arena, schema, STR("string"));
		allow_type(arena, schema, STR("integer"));
		/* Where these are given they say the same again, and would refuse a null. */
		node_remove(arena, node_get(schema, "anyOf"));
		node_remove(arena, node_get(schema, "oneOf"));
	}
	/* The OpenAPI document calls a quantity a string, though `cpu: 0.5` is one too. */
	if (str_ends(node_key(schema), STR(".resource.Quantity")) && node_get(schema, "type"))
		allow_type(arena, schema, STR("number"));
	if (is_set(schema, "nullable") && node_get(schema, "type"))
		allow_type(arena, schema, STR("null"));
	if (is_set(schema, "nullable") && options && options->type == TYPE_SEQ)
		append(arena, options, TYPE_NULL, STR("null"));
	if (str_lookup(node_get_text(schema, "format"), own_formats) >= 0)
		node_remove(arena, node_get(schema, "format"));
}

static void translate_bound(struct arena *arena, struct node *schema, const char *name,
			    const char *exclusive_name)
{
	struct node *flag = node_get(schema, exclusive_name);
	struct node *bound = node_get(schema, name);

	if (!flag || kinds_of_node(flag, YAML_KUBERNETES) != KIND_BOOLEAN)
		return;
	if (bound && is_set(schema, exclusive_name)) {
		node_copy_into(arena, flag, bound);
		node_remove(arena, bound);
	} else {
		node_remove(arena, flag);
	}
}

/* Leaves a type that the schema gives. To Go's decoder, a null is a value that is not set. */
static void default_type(struct arena *arena, struct node *schema, const char *type)
{
	if (!node_get(schema, "type") && !node_get(schema, "$ref") && !node_get(schema, "allOf"))
		put(arena, schema, "type", TYPE_STR, str_from(type));
	put(arena, schema, "nullable", TYPE_BOOL, STR("true"));
}

/* The server knows the fields of ObjectMeta itself, whichever of them the schema restricts. */
static void add_metadata_fields(struct arena *arena, struct node *metadata)
{
	static const struct {
		const char *name, *type;
	} fields[] = {
		{"name", "string"},
		{"generateName", "string"},
		{"namespace", "string"},
		{"labels", "object"},
		{"annotations", "object"},
		{"finalizers", "array"},
		{"ownerReferences", "array"},
		{"managedFields", "array"},
		{"uid", "string"},
		{"selfLink", "string"},
		{"resourceVersion", "string"},
		{"generation", "integer"},
		{"creationTimestamp", "string"},
		{"deletionTimestamp", "string"},
		{"deletionGracePeriodSeconds", "integer"},
	};
	struct node *properties = put(arena, metadata, "properties", TYPE_MAP, STR_NONE);

	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		struct node *field = put(arena, properties, fields[i].name, TYPE_MAP, STR_NONE);

		default_type(arena, field, fields[i].type);
		if (strcmp(fields[i].type, "object") == 0)
			default_type(arena,
				     put(arena, field, "additionalProperties", TYPE_MAP, STR_NONE),
				     "string");
	}
}

static void add_resource_fields(struct arena *arena, struct node *schema)
{
	static const char *const names[] = {"apiVersion", "kind", "metadata"};
	struct node *properties = put(arena, schema, "properties", TYPE_MAP, STR_NONE);
	struct node *field = NULL;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		field = put(arena, properties, names[i], TYPE_MAP, STR_NONE);
		if (!node_first(field))
			put(arena, field, "type", TYPE_STR, i < 2 ? STR("string") : STR("object"));
	}
	/* A built-in kind refers to the schema of its metadata. */
	if (!node_get(field, "$ref") && !node_get(field, "allOf"))
		add_metadata_fields(arena, field);
}

/* The server fills in a custom resource's defaults before it validates. */
static void excuse_defaults(struct arena *arena, struct node *schema)
{
	const struct node *properties = node_get(schema, "properties");
	struct node *required = node_get(schema, "required");
	node_list kept = {0};

	FOR_CHILDREN (name, required)
		if (!node_get(node_find_unmarked(properties, node_value(name)), "default"))
			VEC_PUSH(kept, name);
	if (kept.count < node_count(required))
		node_set_children(arena, required, kept.at, kept.count);
	free(kept.at);
}

/* A built-in object without properties, such as RawExtension, holds anything. */
static bool refuses_unknown_fields(struct translation translation, const struct node *schema)
{
	if (translation.is_branch || node_get(schema, "additionalProperties") ||
	    is_set(schema, "x-kubernetes-preserve-unknown-fields"))
		return false;
	return node_get(schema, "properties") ||
	       (translation.is_custom && str_is(node_get_text(schema, "type"), "object"));
}

static void translate(struct translation translation, struct node *schema, bool is_resource)
{
	static const char *const branch_lists[] = {"allOf", "anyOf", "oneOf"};
	struct arena *arena = translation.arena;

	if (!schema || schema->type != TYPE_MAP)
		return;
	if (is_resource || is_set(schema, "x-kubernetes-embedded-resource") ||
	    (node_get(schema, KUBERNETES_KIND_KEYWORD) && node_get(schema, "properties")))
		add_resource_fields(arena, schema);
	if (refuses_unknown_fields(translation, schema))
		put(arena, schema, "additionalProperties", TYPE_BOOL, STR("false"));
	if (translation.is_custom)
		excuse_defaults(arena, schema);
	node_remove(arena, node_get(schema, "$schema"));
	translate_types(arena, schema);
	translate_bound(arena, schema, "minimum", "exclusiveMinimum");
	translate_bound(arena, schema, "maximum", "exclusiveMaximum");
	FOR_CHILDREN (field, node_get(schema, "properties"))
		translate(translation, field, false);
	translate(translation, node_get(schema, "additionalProperties"), false);
	translate(translation, node_get(schema, "items"), false);
	translation.is_branch = true;
	translate(translation, node_get(schema, "not"), false);
	for (size_t i = 0; i < COUNT_OF(branch_lists); i++)
		FOR_CHILDREN (branch, node_get(schema, branch_lists[i]))
			translate(translation, branch, false);
}

struct node *kubernetes_definitions(const struct node *root)
{
	struct node *found = node_get(root, "definitions");

	found = found ? found : node_get(root, "$defs");
	return found ? found : node_get(node_get(root, "components"), "schemas");
}

void kubernetes_translate_file(struct arena *arena, struct node *root)
{
	translate((struct translation){arena}, root, false);
	FOR_CHILDREN (schema, kubernetes_definitions(root))
		translate((struct translation){arena}, schema, false);
}

void kubernetes_translate_custom(struct arena *arena, struct node *schema)
{
	translate((struct translation){arena, .is_custom = true}, schema, true);
}

static bool has_built_in_kind(const struct node *root)
{
	FOR_CHILDREN (schema, kubernetes_definitions(root))
		if (node_get(schema, KUBERNETES_KIND_KEYWORD))
			return true;
	return node_get(root, KUBERNETES_KIND_KEYWORD) != NULL;
}

bool kubernetes_adopt_file(struct registry *registry, struct node *root)
{
	if (has_built_in_kind(root))
		kubernetes_translate_file(&registry->arena, root);
	else if (str_is(node_get_text(root, "kind"), KUBERNETES_CUSTOM_KIND))
		FOR_CHILDREN (version, node_get(node_get(root, "spec"), "versions"))
			kubernetes_translate_custom(
				&registry->arena,
				node_get(node_get(version, "schema"), "openAPIV3Schema"));
	else
		return false;
	kubernetes_prepare_registry(registry);
	return true;
}

bool kubernetes_require_one_schema(const struct tree *tree, struct error *error)
{
	const struct node *root = tree->root;

	if (!str_is(node_get_text(root, "kind"), KUBERNETES_CUSTOM_KIND) &&
	    !(has_built_in_kind(root) && (node_get(root, "swagger") || node_get(root, "openapi"))))
		return true;
	return FAIL(error, tree->file, 0,
		    "this defines kinds of Kubernetes, and is not itself a schema; give it to "
		    "--auto along with the manifests, or name a part of it after a #");
}

void kubernetes_drop_nulls(struct arena *arena, struct node *manifest)
{
	node_list kept = {0};

	FOR_CHILDREN (child, manifest) {
		kubernetes_drop_nulls(arena, child);
		if (child->type != TYPE_NULL || manifest->type == TYPE_SEQ)
			VEC_PUSH(kept, child);
	}
	if (kept.count < node_count(manifest))
		node_set_children(arena, manifest, kept.at, kept.count);
	free(kept.at);
}

static bool lists_patch(const struct node *kustomization, struct str directory, struct str name)
{
	static const char *const lists[] = {"patches", "patchesStrategicMerge"};
	struct buf patch = {0};
	bool is_found = false;

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		FOR_CHILDREN (item, node_get(kustomization, lists[i])) {
			filename_absolute(&patch, directory,
					  node_has_text(item) ? node_value(item)
							      : node_get_text(item, "path"));
			is_found |= str_equal(buf_str(&patch), name);
		}
	buf_free(&patch);
	return is_found;
}

bool kubernetes_is_patch(const char *name)
{
	static const char *const names[] = {"kustomization.yaml", "kustomization.yml",
					    "Kustomization"};
	struct error ignored = {0};
	struct arena arena = {0};
	struct buf real = {0};
	struct buf path = {0};
	bool is_found = false;
	struct tree tree;

	for (size_t end = filename_resolve(&real, name) ? real.len : 0; end && !is_found; end--)
		for (size_t i = 0; i < COUNT_OF(names) && real.ptr[end - 1] == '/'; i++) {
			struct str directory = {real.ptr, end};

			buf_set(&path, directory);
			buf_add_cstr(&path, names[i]);
			is_found |= filename_is_regular(buf_cstr(&path)) &&
				    load_file(&tree, &arena, path.ptr, &ignored) &&
				    lists_patch(tree.root, directory, buf_str(&real));
		}
	error_free(&ignored);
	arena_free(&arena);
	buf_free(&real);
	buf_free(&path);
	return is_found;
}
