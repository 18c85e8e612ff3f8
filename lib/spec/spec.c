#include "spec/spec.h"

#include "base/limits.h"
#include "row/path.h"

static bool is_variable_name(struct str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (!char_is_alnum(name.ptr[i]) && name.ptr[i] != '_')
			return false;
	return name.len && !char_is_digit(name.ptr[0]);
}

struct str spec_path_of(struct arena *arena, struct str name)
{
	struct buf path = {0};
	struct buf key = {0};
	struct str kept;

	for (name = str_skip(name, str_starts(name, STR("/"))); name.len; key.len = 0) {
		segment_encode(&key, str_cut(&name, '/'), false);
		path_push(&path, segment_unmarked(buf_str(&key)));
	}
	kept = arena_take(arena, &path);
	buf_free(&key);
	return kept;
}

static bool read_name(struct spec *spec, const struct shape_check *shape, struct param *param,
		      const struct node *entry)
{
	struct arena *arena = &spec->registry.arena;

	param->name = arena_copy(arena, node_key_text(arena, entry));
	if (param->name.len == 0 || str_count(param->name, '/') >= LIMIT_DEPTH)
		return SHAPE_FAIL(shape, entry, "a name is empty, or past the limit of %d levels",
				  LIMIT_DEPTH);
	if (param->is_env && !is_variable_name(param->name))
		return SHAPE_FAIL(shape, entry, "'%.*s' cannot name an environment variable",
				  STR_ARG(param->name));
	if (table_add(&spec->by_name, arena, param))
		return SHAPE_FAIL(shape, entry, "'%.*s' is named twice; keep it in one section",
				  STR_ARG(param->name));
	param->path = spec_path_of(arena, param->name);
	param->has_wildcard = str_has(param->name, '*');
	return (param->path.len && !str_contains(param->name, STR("**"))) ||
	       SHAPE_FAIL(shape, entry, "'%.*s' is no name: each level takes a key or one *",
			  STR_ARG(param->name));
}

static bool read_section(struct spec *spec, const struct shape_check *shape,
			 const struct node *root, const char *name)
{
	struct arena *arena = &spec->registry.arena;

	if (!expect_type(shape, node_get(root, name), TYPE_MAP, name))
		return false;
	FOR_CHILDREN (entry, node_get(root, name)) {
		struct param *param = ARENA_NEW(arena, struct param);

		VEC_PUSH(spec->params, param);
		param->is_env = strcmp(name, "envs") == 0;
		if (!read_name(spec, shape, param, entry) ||
		    !param_read(param, &spec->registry, shape, entry))
			return false;
		if (!param->is_env) {
			name_trie_add(&spec->root, arena, param, (uint32_t)spec->params.count);
			checks_allow_name(&spec->checks, arena, param->name);
		}
	}
	return true;
}

static bool is_spec(const struct shape_check *shape, const struct node *root)
{
	static const char *const keys[] = {"arguments", "envs", "checks", NULL};

	if (expect_keys(shape, root, keys, "a spec"))
		return true;
	if (node_get(root, "$schema"))
		buf_add_cstr(&shape->error->message,
			     "; this is a JSON Schema, which only confcheck takes");
	else if (node_get(root, "type") || node_get(root, "properties") || node_get(root, "$ref") ||
		 node_get(root, "$defs"))
		buf_add_cstr(&shape->error->message,
			     "; a JSON Schema needs $schema, or confcheck --schema");
	return false;
}

bool spec_read(struct spec *spec, const struct tree *tree, struct error *error)
{
	struct shape_check shape = {tree->file, error};

	spec->file = tree->file;
	spec->registry.version = scalar_stated_version(spec->version);
	return is_spec(&shape, tree->root) && read_section(spec, &shape, tree->root, "arguments") &&
	       read_section(spec, &shape, tree->root, "envs") &&
	       checks_read(&spec->checks, &spec->registry.arena, &shape,
			   node_get(tree->root, "checks"));
}

void spec_free(struct spec *spec)
{
	free(spec->params.at);
	name_trie_free(&spec->root);
	checks_free(&spec->checks);
	registry_free(&spec->registry);
}
