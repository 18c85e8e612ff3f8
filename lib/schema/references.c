#include "schema/references.h"

#include <sys/stat.h>

#include "base/directory_walk.h"
#include "base/filename.h"
#include "format/format.h"
#include "format/load_tree.h"
#include "row/path.h"
#include "schema/compile.h"
#include "schema/uri.h"

/* Reading a device or a pipe that a schema names might never end. */
static struct str if_regular(struct str name)
{
	struct stat status;

	return name.len && stat(name.ptr, &status) == 0 && S_ISREG(status.st_mode) ? name
										   : STR_NONE;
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

/* A file that cannot be read matters only if the reference is then not found, which is reported. */
static void note_id(struct registry *registry, const char *name)
{
	struct arena scratch = {0};
	struct error ignored = {0};
	const struct node *id = NULL;
	struct tree tree;

	if (load_file(&tree, &scratch, name, &ignored))
		id = node_get(tree.root, node_get(tree.root, "$id") ? "$id" : "id");
	if (id) {
		struct str text = node_value(id);

		registry_name(registry, &registry->file_names, str_cut(&text, '#'),
			      (void *)arena_copy(&registry->arena, str_from(name)).ptr);
	}
	error_free(&ignored);
	arena_free(&scratch);
}

static bool is_config_name(struct str name)
{
	return format_is_found(NULL, name);
}

/* Notes the $id of each file in the directories whose name ends so. */
static void note_ids(struct registry *registry, struct str ending)
{
	struct walk walk = {.operands = registry->directories, .wants = is_config_name};
	struct error ignored = {0};
	struct buf name = {0};
	enum walk_result result;

	while ((result = walk_next(&walk, &name, &ignored)) != WALK_END)
		if (result == WALK_FILE && str_ends(buf_str(&name), ending))
			note_id(registry, buf_cstr(&name));
	walk_free(&walk);
	error_free(&ignored);
	buf_free(&name);
}

/*
 * Files whose names match the end of the $id are read first. That is where most schemas are, and a
 * directory may hold a thousand.
 */
static struct str find_by_id(struct registry *registry, struct str uri)
{
	const char *name = registry_named(&registry->file_names, uri);

	if (!name && registry->directories.count && !registry->knows_all_ids) {
		note_ids(registry, str_skip(uri, filename_directory(uri).len));
		registry->knows_all_ids = !registry_named(&registry->file_names, uri);
		if (registry->knows_all_ids)
			note_ids(registry, STR_NONE);
		name = registry_named(&registry->file_names, uri);
	}
	return name ? str_from(name) : STR_NONE;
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

/*
 * Looks beside the file of `from`, then by $id in the registry's directories, and then among the
 * drafts' own metaschemas. `address` is the reference as written, without its fragment, and `uri`
 * what it resolves to. The name is NUL-terminated, and empty if there is no such file.
 */
static struct str locate_schema(struct registry *registry, const struct resource *from,
				struct str address, struct str uri)
{
	struct str name;

	if (registry->reads_no_files)
		return STR_NONE;
	name = find_beside(&registry->arena, from->file, address, uri);
	name = name.len ? name : find_by_id(registry, uri);
	return name.len ? name : find_metaschema(&registry->arena, uri);
}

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
