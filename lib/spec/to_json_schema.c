#include "spec/to_json_schema.h"

#include "model/number.h"
#include "row/path.h"
#include "schema/uri.h"
#include "spec/coerce.h"

/* Gives a mapping the key, or a list another item, of this type. One that it has is returned. */
static struct node *write_child(struct arena *arena, struct node *parent, struct str key,
				enum type type, struct str text)
{
	struct buf segment = {0};
	struct node *child;

	if (parent->type == TYPE_SEQ)
		buf_add_number(&segment, node_count(parent));
	else
		segment_encode(&segment, key, false);
	child = node_ensure(arena, parent, buf_str(&segment));
	node_set(arena, child, type, STR_NONE, text);
	buf_free(&segment);
	return child;
}

static struct node *add_collection(struct arena *arena, struct node *parent, const char *key,
				   enum type type)
{
	return write_child(arena, parent, str_from(key), type, STR_NONE);
}

static void write_kinds(struct arena *arena, struct node *object, unsigned kinds)
{
	if (kinds == 0 || kinds == KIND_ANY)
		return;
	if (kinds & (kinds - 1))
		object = add_collection(arena, object, "type", TYPE_SEQ);
	for (const char *const *name = kind_names; kinds; kinds >>= 1, name++)
		if (kinds & 1)
			write_child(arena, object, STR("type"), TYPE_STR, str_from(*name));
}

/* JSON has no infinity and no NaN. */
static bool fits_json(const struct node *value)
{
	struct number number;

	FOR_CHILDREN (child, value)
		if (!fits_json(child))
			return false;
	return number_read(&number, value->type, node_value(value), YAML_1_2) != NUMBER_READ ||
	       number.kind == NUMBER_FINITE;
}

static void add_value(struct arena *arena, struct node *parent, struct str key,
		      const struct node *value)
{
	struct node *copy;

	if (!value || !fits_json(value))
		return;
	copy = write_child(arena, parent, key, TYPE_NULL, STR_NONE);
	node_copy_into(arena, copy, value);
	coerce_bare_values(arena, copy, YAML_1_2);
}

/* JSON Schema cannot ignore a list's order, so the items of all the whole lists are offered. */
static void add_options(struct arena *arena, struct node *object, const struct choices *choices)
{
	struct value_set added = {.equality = {SAME_VALUE, YAML_1_2}};
	bool has_lists = choices->kinds & KIND_ARRAY;
	struct node *values;

	if (has_lists && choices->kinds != KIND_ARRAY)
		return;
	values = add_collection(
		arena, has_lists ? add_collection(arena, object, "items", TYPE_MAP) : object,
		"enum", TYPE_SEQ);
	for (size_t i = 0; i < choices->count; i++) {
		if (!has_lists && !value_set_add(&added, arena, choices->at[i]))
			add_value(arena, values, STR_NONE, choices->at[i]);
		FOR_CHILDREN (item, has_lists ? choices->at[i] : NULL)
			if (!value_set_add(&added, arena, item))
				add_value(arena, values, STR_NONE, item);
	}
}

/* Syntax that Python has, and that ECMA-262 lacks or reads in another way. */
static bool is_only_python(struct str pattern)
{
	static const char *const marks[] = {"\\A", "\\Z", "\\a", "\\N", "\\U", "{,",  "[]",  "[^]",
					    "*+",  "++",  "?+",  "}+",  "(?P", "(?#", "(?>", "(?(",
					    "(?a", "(?i", "(?m", "(?s", "(?u", "(?x", "(?-"};

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (str_contains(pattern, str_from(marks[i])))
			return true;
	return false;
}

static void add_scalar_rules(struct arena *arena, struct node *object, const struct schema *schema)
{
	static const char *const keywords[] = {"minimum", "maximum", "exclusiveMinimum",
					       "exclusiveMaximum"};

	for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
		add_value(arena, object, str_from(keywords[bound]), schema->bounds[bound]);
	if (schema->pattern && !is_only_python(schema->pattern->text))
		write_child(arena, object, STR("pattern"), TYPE_STR, schema->pattern->text);
}

static bool says_something(const struct schema *item)
{
	for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
		if (item->bounds[bound])
			return true;
	return item->kinds != KIND_ANY || item->pattern || item->options;
}

static void add_schema(struct arena *arena, struct node *object, const struct schema *schema)
{
	write_kinds(arena, object, schema->kinds);
	if (schema->kinds & KIND_TEXT)
		add_scalar_rules(arena, object, schema);
	if (schema->other_items && says_something(schema->other_items))
		add_schema(arena, add_collection(arena, object, "items", TYPE_MAP),
			   schema->other_items);
	if (schema->options)
		add_options(arena, object, schema->options);
	for (size_t i = 0; i < schema->any_of.count; i++) {
		struct node *branch = object;

		if (schema->any_of.count > 1)
			branch = add_collection(arena,
						add_collection(arena, object, "anyOf", TYPE_SEQ),
						"", TYPE_MAP);
		add_schema(arena, branch, schema->any_of.at[i]);
	}
}

static void write_param(struct arena *arena, struct node *object, const struct param *param)
{
	if (param->help.len)
		write_child(arena, object, STR("description"), TYPE_STR, str_trim(param->help));
	add_schema(arena, object, &param->schema);
	add_value(arena, object, STR("default"), param->fallback);
}

/* A wildcard's arguments are repeated under each key that it matches, which can multiply. */
#define LIMIT_WRITTEN_LEVELS 200000

struct schema_writer {
	struct arena *arena;
	size_t level_count;
	struct buf text;
};

static struct node *add_map(struct schema_writer *writer, struct node *parent, struct str key)
{
	return write_child(writer->arena, parent, key, TYPE_MAP, STR_NONE);
}

static struct node *add_list(struct schema_writer *writer, struct node *parent, struct str key)
{
	return write_child(writer->arena, parent, key, TYPE_SEQ, STR_NONE);
}

/* The text lasts until the next call. */
static struct str key_of(struct schema_writer *writer, const struct name_level *level)
{
	writer->text.len = 0;
	segment_decode(&writer->text, level->key);
	return buf_str(&writer->text);
}

/* Whether a config must have this key: it or a key below it is required and has no default. */
static bool is_required(const struct name_level *level)
{
	if (level->fallback)
		return false;
	for (size_t i = 0; i < level->params.count; i++)
		if (level->params.at[i]->required)
			return true;
	for (size_t i = 0; i < level->needed.count; i++)
		if (is_required(level->needed.at[i]))
			return true;
	return false;
}

/* What the levels that reach one place say about it together. */
struct shape {
	unsigned declared_kinds;
	bool has_children, wants_mapping, has_required, has_globs, has_indexes;
};

static struct shape shape_of(struct level_reach reach)
{
	struct shape shape = {0};

	FOR_LEVELS (level, reach) {
		shape.declared_kinds |= level->declared_kinds;
		shape.has_children |= level_has_children(level);
		shape.wants_mapping |= level->wants_mapping;
		for (size_t i = 0; i < level->needed.count; i++)
			shape.has_required |= is_required(level->needed.at[i]);
		for (size_t i = 0; i < level->wildcards.count; i++)
			shape.has_globs |= !str_is(level->wildcards.at[i]->key, "*");
		for (size_t i = 0; i < level->literals.count; i++)
			shape.has_indexes |= segment_is_index(level->literals.at[i]->key);
	}
	return shape;
}

static void add_place(struct schema_writer *writer, struct node *object, struct level_reach reach,
		      bool is_open);

static void add_literals(struct schema_writer *writer, struct node *object,
			 struct level_reach reach, const struct name_level *level, bool is_open)
{
	for (size_t i = 0; i < level->literals.count; i++) {
		const struct name_level *literal = level->literals.at[i];
		struct node *properties = add_map(writer, object, STR("properties"));
		size_t known = node_count(properties);
		struct node *property = add_map(writer, properties, key_of(writer, literal));

		if (node_count(properties) > known)
			add_place(writer, property, reach_of_child(reach, literal->key), is_open);
	}
}

static void add_required(struct schema_writer *writer, struct node *object,
			 struct level_reach reach)
{
	struct table added = {0};

	FOR_LEVELS (level, reach)
		for (size_t i = 0; i < level->needed.count; i++)
			if (is_required(level->needed.at[i]) &&
			    !table_add(&added, writer->arena, level->needed.at[i]))
				write_child(writer->arena,
					    add_list(writer, object, STR("required")), STR_NONE,
					    TYPE_STR, key_of(writer, level->needed.at[i]));
}

static struct str regex_of_glob(struct schema_writer *writer, const struct name_level *wildcard)
{
	struct str glob = arena_copy(writer->arena, key_of(writer, wildcard));
	struct buf *regex = &writer->text;

	buf_set(regex, STR("^"));
	for (size_t i = 0; i < glob.len; i++) {
		buf_add_cstr(regex, glob.ptr[i] == '*'                       ? "."
				    : char_in(glob.ptr[i], "\\^$.+?()[]{}|") ? "\\"
									     : "");
		buf_add_char(regex, glob.ptr[i]);
	}
	buf_add_char(regex, '$');
	return buf_str(regex);
}

/*
 * The keys that a glob such as gpu* matches may also match other arguments, so unknown keys below
 * them are allowed.
 */
static void add_globs(struct schema_writer *writer, struct node *object, struct level_reach reach,
		      const struct name_level *level)
{
	for (size_t i = 0; i < level->wildcards.count; i++) {
		struct name_level *glob = level->wildcards.at[i];
		struct node *patterns;

		if (str_is(glob->key, "*"))
			continue;
		patterns = add_map(writer, object, STR("patternProperties"));
		reach.stack->count = reach.end;
		VEC_PUSH(*reach.stack, glob);
		add_place(writer, add_map(writer, patterns, regex_of_glob(writer, glob)),
			  (struct level_reach){reach.stack, reach.end, reach.end + 1}, true);
	}
}

static void add_pointer(struct buf *out, const struct node *node)
{
	if (!node->parent) {
		buf_add_char(out, '#');
		return;
	}
	add_pointer(out, node->parent);
	buf_add_char(out, '/');
	uri_encode(out, segment_unmarked(node_key(node)));
}

/*
 * A star also matches a list's items. They get a $ref to the schema of the other keys, since a copy
 * of it would double the output at each star.
 */
static void add_items_like(struct schema_writer *writer, struct node *object,
			   const struct node *others)
{
	struct node *items = add_map(writer, object, STR("items"));

	if (node_first(items))
		items = add_map(writer, add_list(writer, items, STR("allOf")), STR_NONE);
	writer->text.len = 0;
	add_pointer(&writer->text, others);
	write_child(writer->arena, items, STR("$ref"), TYPE_STR, buf_str(&writer->text));
}

/*
 * Writes additionalProperties. To find the arguments that match any key at all, it looks up the key
 * "/": no name can hold a slash, so only a lone star matches it.
 */
static void add_others(struct schema_writer *writer, struct node *object, struct level_reach reach,
		       struct shape shape, bool is_open)
{
	struct level_reach star = reach_of_child(reach, STR("~1"));
	struct node *others;

	if (star.start == star.end) {
		if (!is_open)
			write_child(writer->arena, object, STR("additionalProperties"), TYPE_BOOL,
				    STR("false"));
		return;
	}
	others = add_map(writer, object, STR("additionalProperties"));
	add_place(writer, others, star, is_open);
	if (!shape.wants_mapping && !shape.has_indexes && !shape.has_globs)
		add_items_like(writer, object, others);
}

static void add_params(struct schema_writer *writer, struct node *object, struct level_reach reach)
{
	struct node *target = object;

	FOR_LEVELS (level, reach) {
		for (size_t i = 0; i < level->params.count; i++) {
			if (node_first(object))
				target = add_map(writer, add_list(writer, object, STR("allOf")),
						 STR_NONE);
			write_param(writer->arena, target, level->params.at[i]);
		}
	}
}

static void add_place(struct schema_writer *writer, struct node *object, struct level_reach reach,
		      bool is_open)
{
	struct shape shape = shape_of(reach);

	writer->level_count += reach.end - reach.start;
	if (writer->level_count > LIMIT_WRITTEN_LEVELS)
		return;
	add_params(writer, object, reach);
	if (!shape.has_children && object->parent)
		return;
	if (!shape.declared_kinds)
		write_kinds(writer->arena, object,
			    KIND_OBJECT | (shape.wants_mapping ? 0 : KIND_ARRAY) |
				    (shape.has_required ? 0 : KIND_NULL));
	is_open |= shape.declared_kinds & KIND_OBJECT;
	FOR_LEVELS (level, reach) {
		add_literals(writer, object, reach, level, is_open);
		add_globs(writer, object, reach, level);
	}
	add_required(writer, object, reach);
	add_others(writer, object, reach, shape, is_open);
}

bool spec_to_json_schema(struct spec *spec, struct tree *schema, struct error *error)
{
	struct schema_writer writer = {&spec->registry.arena};
	level_list stack = {0};

	*schema = (struct tree){.file = spec->file, .root = node_new(writer.arena, STR_NONE, 0)};
	node_set(writer.arena, schema->root, TYPE_MAP, STR_NONE, STR_NONE);
	write_child(writer.arena, schema->root, STR("$schema"), TYPE_STR,
		    STR("http://json-schema.org/draft-07/schema#"));
	add_place(&writer, schema->root, reach_of_root(&stack, &spec->root), false);
	free(stack.at);
	buf_free(&writer.text);
	return writer.level_count <= LIMIT_WRITTEN_LEVELS ||
	       FAIL(error, spec->file, 0, "the schema would be past the limit of %d keys",
		    LIMIT_WRITTEN_LEVELS);
}
