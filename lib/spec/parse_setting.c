#include "spec/parse_setting.h"

#include "row/path.h"
#include "schema/validate.h"
#include "spec/coerce.h"
#include "spec/param_options.h"

static const struct param *find_folded(const struct spec *spec, struct str name)
{
	const struct param *found = NULL;

	for (size_t i = 0; i < spec->params.count; i++) {
		if (!str_equal_folded(spec->params.at[i]->name, name))
			continue;
		if (found)
			return NULL;
		found = spec->params.at[i];
	}
	return found;
}

static const struct param *find_by_wildcard(struct spec *spec, struct str name)
{
	struct str path = spec_path_of(&spec->registry.arena, name);
	level_list stack = {0};
	struct level_reach reach = reach_of_root(&stack, &spec->root);
	struct param *instance = NULL;
	struct str segment;

	for (struct str rest = path; path_next(&rest, &segment);)
		reach = reach_of_child(reach, segment);
	FOR_LEVELS (level, reach) {
		if (instance || level->params.count == 0)
			continue;
		instance = ARENA_NEW(&spec->registry.arena, struct param);
		*instance = *level->params.at[0];
		instance->name = name;
		instance->path = path;
	}
	free(stack.at);
	return instance;
}

const struct param *setting_find_param(struct spec *spec, struct str name, bool any_case)
{
	const struct param *param = table_find(&spec->by_name, name);

	if (!param && any_case)
		param = find_folded(spec, name);
	return param ? param : find_by_wildcard(spec, name);
}

/* An option is looked for by its text first, and then by its value: 0x10 for 16. */
static bool give_type(struct spec *spec, const struct param *param, struct node *value,
		      struct problems *problems)
{
	if (param->options && options_take_spelling(&spec->registry, param->options, value))
		return true;
	if (!coerce_value(&(struct coercion){ORIGIN_USER, YAML_1_2, problems}, &param->schema,
			  value))
		return false;
	if (param->options)
		options_take_spelling(&spec->registry, param->options, value);
	return true;
}

const struct node *setting_parse(struct spec *spec, const struct param *param, struct str text,
				 struct problems *problems, struct error *error)
{
	struct node *value = coerce_parse(problems->arena, &param->schema, text);
	size_t known = problems->list.count;

	if (!give_type(spec, param, value, problems) ||
	    !schema_validate(&spec->registry, &param->schema, value, problems, error))
		return NULL;
	return problems->list.count == known ? value : NULL;
}

/* Values on line 0 count as defaults, so a value that the user gave is put on line 1. */
void setting_store(struct spec *spec, struct tree *config, const struct param *param,
		   const struct node *value)
{
	struct arena *arena = &spec->registry.arena;
	struct str segment;
	struct node *node;

	if (!config->root)
		config->root = node_new(arena, STR_NONE, 1);
	node = config->root;
	for (struct str rest = param->path; path_next(&rest, &segment);) {
		if (!node_is_collection(node))
			node_set(arena, node, segment_is_index(segment) ? TYPE_SEQ : TYPE_MAP,
				 STR_NONE, STR_NONE);
		node->line = 1;
		node = node_ensure(arena, node, segment);
	}
	node_copy_into(arena, node, value);
	node->line = 1;
}
