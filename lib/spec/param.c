#include "spec/param.h"

#include "schema/validate.h"
#include "spec/coerce.h"
#include "spec/param_options.h"

const char *const param_type_names[] = {"str", "int",  "float", "boolean", "list",
					"map", "null", "any",   NULL};
const char *const bound_names[] = {"min", "max", "above", "below", NULL};

struct param_reader {
	struct param *param;
	struct registry *registry;
	const struct shape_check *shape;
	const struct node *entry;
};

struct node *spec_field(const struct node *entry, const char *name)
{
	struct node *node = node_get(entry, name);

	return node && node->type != TYPE_NULL ? node : NULL;
}

bool spec_expect_text(const struct shape_check *shape, const struct node *field)
{
	return !field || node_has_text(field) ||
	       SHAPE_FAIL(shape, field, "%.*s must be text", STR_ARG(node_key(field)));
}

static bool read_kinds(const struct param_reader *reader, const char *name, unsigned *kinds)
{
	bool ok = expect_words(reader->shape, spec_field(reader->entry, name), param_type_names,
			       kinds);

	*kinds = *kinds > KIND_ANY ? KIND_ANY : *kinds;
	return ok;
}

static bool read_types(const struct param_reader *reader)
{
	const struct node *items = spec_field(reader->entry, "items");
	struct param *param = reader->param;

	param->kinds = KIND_STRING;
	param->item_kinds = KIND_ANY;
	if (!read_kinds(reader, "type", &param->kinds) ||
	    !read_kinds(reader, "items", &param->item_kinds))
		return false;
	param->schema = (struct schema){
		.kinds = param->kinds, .kind_names = param_type_names, .integer_is_spelling = true};
	return !items || param->kinds & KIND_ARRAY ||
	       SHAPE_FAIL(reader->shape, items, "items needs the type list");
}

static bool read_required(const struct param_reader *reader)
{
	struct node *required = spec_field(reader->entry, "required");

	if (!required)
		return true;
	coerce_text(&reader->registry->arena, required, KIND_BOOLEAN);
	reader->param->required = scalar_is_true(node_value(required));
	return required->type == TYPE_BOOL ||
	       SHAPE_FAIL(reader->shape, required, "required must be true or false");
}

static bool read_bounds(const struct param_reader *reader)
{
	struct param *param = reader->param;
	unsigned kinds = param->kinds | (param->item_kinds == KIND_ANY ? 0 : param->item_kinds);

	for (enum bound bound = 0; bound < BOUND_COUNT; bound++) {
		struct node *limit = spec_field(reader->entry, bound_names[bound]);

		if (!limit)
			continue;
		if (!(kinds & (KIND_INTEGER | KIND_NUMBER)))
			return SHAPE_FAIL(reader->shape, limit, "%s needs the type int or float",
					  bound_names[bound]);
		coerce_text(&reader->registry->arena, limit, KIND_NUMBER);
		if (limit->type != TYPE_INT && limit->type != TYPE_FLOAT)
			return SHAPE_FAIL(reader->shape, limit, "%s must be a number",
					  bound_names[bound]);
		param->schema.bounds[bound] = limit;
	}
	return true;
}

static bool read_texts(const struct param_reader *reader)
{
	const struct node *match = spec_field(reader->entry, "match");
	const struct node *help = spec_field(reader->entry, "help");
	struct schema *schema = &reader->param->schema;

	if (!spec_expect_text(reader->shape, match) || !spec_expect_text(reader->shape, help))
		return false;
	reader->param->help = help ? node_value(help) : STR_NONE;
	if (!match)
		return true;
	schema->pattern = ARENA_NEW(&reader->registry->arena, struct text_pattern);
	*schema->pattern = (struct text_pattern){node_value(match), match->line};
	schema->pattern_kinds = KIND_NUMBER | KIND_BOOLEAN;
	return registry_compile_pattern(reader->registry, schema->pattern, NULL,
					reader->shape->file, reader->shape->error);
}

/* The bounds and the pattern also hold for each item of a list. */
static void add_item_schema(struct param *param, struct arena *arena)
{
	struct schema *item = ARENA_NEW(arena, struct schema);

	*item = param->schema;
	item->kinds = param->item_kinds;
	if (param->item_kinds == KIND_ANY)
		item->pattern_kinds = KIND_ANY;
	param->schema.other_items = item;
}

static bool read_value(const struct param_reader *reader, const struct schema *schema,
		       struct node *value, const char *what)
{
	struct registry *registry = reader->registry;
	struct problems problems = {.arena = &registry->arena};
	struct error *error = reader->shape->error;

	if (coerce_value(&(struct coercion){ORIGIN_SPEC, registry->version, &problems}, schema,
			 value))
		schema_validate(registry, schema, value, &problems, error);
	if (problems.list.count)
		error_format(error, reader->shape->file, problems.list.at[0].line, "%s of %.*s: %s",
			     what, STR_ARG(reader->param->name), problems.list.at[0].text.ptr);
	problems_free(&problems);
	return !error_is_set(error);
}

static bool read_options(const struct param_reader *reader)
{
	struct node *options = spec_field(reader->entry, "options");
	struct param *param = reader->param;
	bool offers_items = param->kinds & KIND_ARRAY && !(param->kinds & KIND_TEXT);

	if (!expect_type(reader->shape, options, TYPE_SEQ, "options"))
		return false;
	FOR_CHILDREN (option, options) {
		bool is_item = offers_items && option->type != TYPE_SEQ;

		if (!read_value(reader, is_item ? param->schema.other_items : &param->schema,
				option, "an option"))
			return false;
	}
	if (node_first(options)) {
		param->options = options;
		options_restrict(reader->registry, &param->schema, options);
	}
	return true;
}

static bool read_default(const struct param_reader *reader)
{
	struct param *param = reader->param;

	param->fallback = param->kinds & KIND_NULL ? node_get(reader->entry, "default")
						   : spec_field(reader->entry, "default");
	return !param->fallback ||
	       read_value(reader, &param->schema, param->fallback, "the default");
}

bool param_read(struct param *param, struct registry *registry, const struct shape_check *shape,
		const struct node *entry)
{
	static const char *const keys[] = {"type",  "options", "default", "required", "min",  "max",
					   "above", "below",   "match",   "items",    "help", NULL};
	struct param_reader reader = {param, registry, shape, entry};

	if (!expect_keys(shape, entry, keys, "a parameter") || !read_types(&reader) ||
	    !read_required(&reader) || !read_bounds(&reader) || !read_texts(&reader))
		return false;
	if (param->kinds & KIND_ARRAY)
		add_item_schema(param, &registry->arena);
	return read_options(&reader) && read_default(&reader);
}
