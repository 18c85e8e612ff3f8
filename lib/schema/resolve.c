#include "schema/resolve.h"

#include "format/load.h"
#include "row/path.h"
#include "schema/compile.h"
#include "schema/locate.h"
#include "schema/uri.h"

/* A file without a $schema follows the draft of the one that refers to it. */
static struct resource *load_resource(struct registry *registry, struct str name,
				      enum schema_draft draft, struct error *error)
{
	struct resource *known =
		registry_named(&registry->resources, uri_of_file(&registry->arena, name));
	const struct schema *root;
	struct tree tree;

	if (known || !load_file(&tree, &registry->arena, name.ptr, error))
		return known;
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

bool resolve_reference(struct registry *registry, struct resource *from,
		       struct reference *reference, struct error *error)
{
	struct str fragment = reference->text;
	struct buf decoded = {0};
	struct resource *resource;
	struct str address;

	if (reference->target)
		return true;
	address = str_cut(&fragment, '#');
	resource = address.len ? find_resource(registry, from, reference, address, error) : from;
	if (!resource)
		return false;
	uri_decode(&decoded, fragment);
	reference->target = find_fragment(registry, resource, buf_str(&decoded), error);
	buf_free(&decoded);
	if (!reference->target && !error_is_set(error))
		return FAIL(error, from->file->name, reference->line,
			    "the reference '%.*s' names nothing", STR_ARG(reference->text));
	return reference->target != NULL;
}
