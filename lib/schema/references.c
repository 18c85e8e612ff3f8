#include "schema/references.h"

#include "base/filename.h"
#include "format/load_tree.h"
#include "row/path.h"
#include "schema/compile.h"
#include "schema/uri.h"

static struct str if_regular(struct str name)
{
	return name.len && filename_is_regular(name.ptr) ? name : STR_NONE;
}

/* Schemas whose URLs share a directory are looked for in one directory on disk too. */
static struct str find_beside(struct arena *arena, const struct schema_file *file,
			      struct str address, struct str uri)
{
	struct str published = filename_directory(file->outermost->uri);

	if (published.len && str_starts(uri, published))
		address = str_skip(uri, published.len);
	else if (uri_has_scheme(address) || str_starts(address, STR("/")))
		return if_regular(uri_file_name(arena, uri));
	return if_regular(uri_file_name(arena, uri_resolve(arena, file->uri, address)));
}

/* .../draft-07/schema is in draft-07.json, and .../draft/2020-12/meta/core in 2020-12-core.json. */
static struct str find_metaschema(struct arena *arena, struct str uri)
{
	struct buf name = {0};
	struct buf path = {0};
	struct str found;

	str_cut(&uri, ':');
	if (!str_starts(uri, STR("//json-schema.org/draft")))
		return STR_NONE;
	uri = str_skip(uri, strlen("//json-schema.org/"));
	uri = str_skip(uri, str_starts(uri, STR("draft/")) ? strlen("draft/") : 0);
	buf_add(&name, STR("metaschemas/"));
	buf_add(&name, str_cut(&uri, '/'));
	if (!str_is(uri, "schema")) {
		buf_add_char(&name, '-');
		buf_add(&name,
			str_is(str_cut(&uri, '/'), "meta") && !str_has(uri, '/') ? uri : STR_NONE);
	}
	buf_add(&name, STR(".json"));
	filename_of_data(&path, buf_cstr(&name));
	found = if_regular(arena_copy(arena, buf_str(&path)));
	buf_free(&name);
	buf_free(&path);
	return found;
}

struct str references_locate(struct schema_store *store, struct arena *arena, struct str address)
{
	struct str name = store_find_by_id(store, address);

	name = name.len ? name : find_metaschema(arena, address);
	return name.len || str_starts(address, STR("file:")) ? name
							     : store_find_by_name(store, address);
}

/* `address` is the reference as written, without its fragment, and `uri` what it resolves to. */
static struct str locate_schema(struct registry *registry, const struct resource *from,
				struct str address, struct str uri)
{
	struct str name;

	if (registry->reads_no_files)
		return STR_NONE;
	name = find_beside(&registry->arena, from->file, address, uri);
	return name.len ? name : references_locate(registry->store, &registry->arena, uri);
}

/* A file without a $schema follows the draft of the one that refers to it. */
static struct resource *load_resource(struct registry *registry, struct str name,
				      enum schema_draft draft, struct error *error)
{
	struct resource *known = NULL;
	const struct schema *root;
	struct buf real = {0};
	struct tree tree;

	if (filename_resolve(&real, name.ptr))
		known = registry_named(&registry->resources,
				       uri_of_file(&registry->arena, buf_str(&real)));
	buf_free(&real);
	if (known || !load_file(&tree, &registry->arena, name.ptr, error))
		return known;
	if (registry->translate)
		registry->translate(&registry->arena, tree.root);
	root = compile_file(registry, &tree, draft, error);
	return root ? root->resource : NULL;
}

static struct resource *find_resource(struct registry *registry, struct resource *from,
				      struct reference *reference, struct str address,
				      struct error *error)
{
	struct str uri = uri_resolve(&registry->arena, from->uri, address);
	struct resource *resource = registry_named(&registry->resources, uri);
	struct str name;

	if (resource)
		return resource;
	name = locate_schema(registry, from, address, uri);
	reference->is_lost = name.len == 0;
	if (reference->is_lost) {
		error_format(error, from->file->name, reference->line,
			     "cannot find the schema '%.*s'", STR_ARG(address));
		if (!str_starts(uri, STR("file:")))
			buf_add_cstr(&error->message,
				     "; nothing is downloaded, so put a copy under --schema-dir");
		return NULL;
	}
	resource = load_resource(registry, name, from->draft, error);
	if (resource)
		registry_name(registry, &registry->resources, uri, resource);
	return resource;
}

/* A JSON Pointer is a path without marks. *resource becomes the innermost one on the way. */
static const struct node *follow_pointer(const struct registry *registry,
					 struct resource **resource, struct str pointer)
{
	const struct node *node = (*resource)->source;
	struct str segment;

	while (node && path_next(&pointer, &segment)) {
		const struct schema *around = registry_schema_of(registry, node);

		*resource = around ? around->resource : *resource;
		node = node_find_unmarked(node, segment);
	}
	return node;
}

/* NULL without an error if the resource has no such part. */
static struct schema *find_fragment(struct registry *registry, struct resource *resource,
				    struct str fragment, struct error *error)
{
	const struct node *source;

	if (fragment.len && fragment.ptr[0] != '/')
		return registry_named(&resource->anchors, fragment);
	source = follow_pointer(registry, &resource, fragment);
	return source ? compile_part(registry, resource, source, error) : NULL;
}

static bool resolve(struct registry *registry, struct resource *from, struct reference *reference,
		    struct error *error)
{
	struct str fragment = reference->text;
	struct buf decoded = {0};
	struct resource *resource;
	struct str address;

	if (reference->target)
		return true;
	address = str_cut(&fragment, '#');
	resource = address.len ? find_resource(registry, from, reference, address, error) : from;
	/* A file that failed to compile is known by its name, and must fail again. */
	if (!resource || !compile_part(registry, resource->file->outermost,
				       resource->file->outermost->source, error))
		return false;
	uri_decode(&decoded, fragment);
	reference->target = find_fragment(registry, resource, buf_str(&decoded), error);
	buf_free(&decoded);
	if (!reference->target && !error_is_set(error))
		return FAIL(error, from->file->name, reference->line,
			    "the reference '%.*s' names nothing", STR_ARG(reference->text));
	return reference->target != NULL;
}

bool resolve_reference(struct registry *registry, struct resource *from,
		       struct reference *reference, struct error *error)
{
	bool ok;

	if (reference->target)
		return true;
	registry_lock();
	ok = resolve(registry, from, reference, error);
	registry_unlock();
	return ok;
}

const struct schema *references_find_part(struct registry *registry, const struct schema *root,
					  struct str fragment, struct error *error)
{
	struct reference reference = {.text = fragment};

	return resolve_reference(registry, root->resource, &reference, error) ? reference.target
									      : NULL;
}

static void resolve_below(struct registry *registry, const struct node *node, struct error *error)
{
	const struct schema *schema = registry_schema_of(registry, node);
	struct error later = {0};

	if (schema && schema->reference)
		resolve_reference(registry, schema->resource, schema->reference,
				  error_is_set(error) ? &later : error);
	error_free(&later);
	if (schema && schema->dynamic_reference)
		resolve_reference(registry, schema->resource, schema->dynamic_reference,
				  error_is_set(error) ? &later : error);
	error_free(&later);
	FOR_CHILDREN (child, node)
		resolve_below(registry, child, error);
}

/* A reference may make a schema of a node that has been passed already. */
bool references_resolve_all(struct registry *registry, struct error *error)
{
	for (size_t known = 0; known != registry->schemas.count;) {
		known = registry->schemas.count;
		for (size_t i = 0; i < registry->files.count; i++)
			resolve_below(registry, registry->files.at[i]->outermost->source, error);
	}
	return !error_is_set(error);
}
