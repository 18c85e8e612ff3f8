#include "spec/to_json_schema.h"

#include "model/number.h"
#include "row/path.h"
#include "schema/uri.h"
#include "spec/coerce.h"

/* Gives a mapping the key, or a list another item, of this type. One that it has is returned. */
static struct node *publish_child(struct arena *arena, struct node *parent, struct str key,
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
	return publish_child(arena, parent, str_from(key), type, STR_NONE);
}

static void publish_kinds(struct arena *arena, struct node *object, unsigned kinds)
{
	if (kinds == 0 || kinds == KIND_ANY)
		return;
	if (kinds & (kinds - 1))
		object = add_collection(arena, object, "type", TYPE_SEQ);
	for (const char *const *name = kind_names; kinds; kinds >>= 1, name++)
		if (kinds & 1)
			publish_child(arena, object, STR("type"), TYPE_STR, str_from(*name));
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
	copy = publish_child(arena, parent, key, TYPE_NULL, STR_NONE);
	node_copy_into(arena, copy, value);
	typing_settle_all(arena, copy, YAML_1_2);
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
		publish_child(arena, object, STR("pattern"), TYPE_STR, schema->pattern->text);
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
	publish_kinds(arena, object, schema->kinds);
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

static void publish_param(struct arena *arena, struct node *object, const struct param *param)
{
	if (param->help.len)
		publish_child(arena, object, STR("description"), TYPE_STR, str_trim(param->help));
	add_schema(arena, object, &param->schema);
	add_value(arena, object, STR("default"), param->fallback);
}

/* A wildcard's arguments are repeated under each key that it matches, which can multiply. */
#define LIMIT_PUBLISHED_LEVELS 200000

struct publisher {
	struct arena *arena;
	size_t level_count;
	struct buf text;
};

static struct node *add_map(struct publisher *publisher, struct node *parent, struct str key)
{
	return publish_child(publisher->arena, parent, key, TYPE_MAP, STR_NONE);
}

static struct node *add_list(struct publisher *publisher, struct node *parent, struct str key)
{
	return publish_child(publisher->arena, parent, key, TYPE_SEQ, STR_NONE);
}

/* The text lasts until the next call. */
static struct str key_of(struct publisher *publisher, const struct name_level *level)
{
	publisher->text.len = 0;
	segment_decode(&publisher->text, level->key);
	return buf_str(&publisher->text);
}

/* Whether a config must have it: a default spares only its own argument. */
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

static void add_place(struct publisher *publisher, struct node *object, struct level_reach reach,
		      bool is_open);

static void add_literals(struct publisher *publisher, struct node *object, struct level_reach reach,
			 const struct name_level *level, bool is_open)
{
	for (size_t i = 0; i < level->literals.count; i++) {
		const struct name_level *literal = level->literals.at[i];
		struct node *properties = add_map(publisher, object, STR("properties"));
		size_t known = node_count(properties);
		struct node *property = add_map(publisher, properties, key_of(publisher, literal));

		if (node_count(properties) > known)
			add_place(publisher, property, reach_of_child(reach, literal->key),
				  is_open);
	}
}

static void add_required(struct publisher *publisher, struct node *object, struct level_reach reach)
{
	struct table added = {0};

	FOR_LEVELS (level, reach)
		for (size_t i = 0; i < level->needed.count; i++)
			if (is_required(level->needed.at[i]) &&
			    !table_add(&added, publisher->arena, level->needed.at[i]))
				publish_child(publisher->arena,
					      add_list(publisher, object, STR("required")),
					      STR_NONE, TYPE_STR,
					      key_of(publisher, level->needed.at[i]));
}

static struct str regex_of_glob(struct publisher *publisher, const struct name_level *wildcard)
{
	struct str glob = arena_copy(publisher->arena, key_of(publisher, wildcard));
	struct buf *regex = &publisher->text;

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

/* Other arguments may reach the keys that a glob such as gpu* matches, so those stay open. */
static void add_globs(struct publisher *publisher, struct node *object, struct level_reach reach,
		      const struct name_level *level)
{
	for (size_t i = 0; i < level->wildcards.count; i++) {
		struct name_level *glob = level->wildcards.at[i];
		struct node *patterns;

		if (str_is(glob->key, "*"))
			continue;
		patterns = add_map(publisher, object, STR("patternProperties"));
		reach.stack->count = reach.end;
		VEC_PUSH(*reach.stack, glob);
		add_place(publisher, add_map(publisher, patterns, regex_of_glob(publisher, glob)),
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

/* A star also matches a list's items. A copy in place of the reference would double at each star.
 */
static void add_items_like(struct publisher *publisher, struct node *object,
			   const struct node *others)
{
	struct node *items = add_map(publisher, object, STR("items"));

	if (node_first(items))
		items = add_map(publisher, add_list(publisher, items, STR("allOf")), STR_NONE);
	publisher->text.len = 0;
	add_pointer(&publisher->text, others);
	publish_child(publisher->arena, items, STR("$ref"), TYPE_STR, buf_str(&publisher->text));
}

/* Of the globs, only a lone star matches the key "/", which no name can have. */
static void add_others(struct publisher *publisher, struct node *object, struct level_reach reach,
		       struct shape shape, bool is_open)
{
	struct level_reach star = reach_of_child(reach, STR("~1"));
	struct node *others;

	if (star.start == star.end) {
		if (!is_open)
			publish_child(publisher->arena, object, STR("additionalProperties"),
				      TYPE_BOOL, STR("false"));
		return;
	}
	others = add_map(publisher, object, STR("additionalProperties"));
	add_place(publisher, others, star, is_open);
	if (!shape.wants_mapping && !shape.has_indexes && !shape.has_globs)
		add_items_like(publisher, object, others);
}

static void add_params(struct publisher *publisher, struct node *object, struct level_reach reach)
{
	struct node *target = object;

	FOR_LEVELS (level, reach) {
		for (size_t i = 0; i < level->params.count; i++) {
			if (node_first(object))
				target = add_map(publisher,
						 add_list(publisher, object, STR("allOf")),
						 STR_NONE);
			publish_param(publisher->arena, target, level->params.at[i]);
		}
	}
}

static void add_place(struct publisher *publisher, struct node *object, struct level_reach reach,
		      bool is_open)
{
	struct shape shape = shape_of(reach);

	publisher->level_count += reach.end - reach.start;
	if (publisher->level_count > LIMIT_PUBLISHED_LEVELS)
		return;
	add_params(publisher, object, reach);
	if (!shape.has_children && object->parent)
		return;
	if (!shape.declared_kinds)
		publish_kinds(publisher->arena, object,
			      KIND_OBJECT | (shape.wants_mapping ? 0 : KIND_ARRAY) |
				      (shape.has_required ? 0 : KIND_NULL));
	is_open |= shape.declared_kinds & KIND_OBJECT;
	FOR_LEVELS (level, reach) {
		add_literals(publisher, object, reach, level, is_open);
		add_globs(publisher, object, reach, level);
	}
	add_required(publisher, object, reach);
	add_others(publisher, object, reach, shape, is_open);
}

bool spec_to_json_schema(struct spec *spec, struct tree *schema, struct error *error)
{
	struct publisher publisher = {&spec->registry.arena};
	level_list stack = {0};

	*schema = (struct tree){.file = spec->file, .root = node_new(publisher.arena, STR_NONE, 0)};
	node_set(publisher.arena, schema->root, TYPE_MAP, STR_NONE, STR_NONE);
	publish_child(publisher.arena, schema->root, STR("$schema"), TYPE_STR,
		      STR("http://json-schema.org/draft-07/schema#"));
	add_place(&publisher, schema->root, reach_of_root(&stack, &spec->root), false);
	free(stack.at);
	buf_free(&publisher.text);
	return publisher.level_count <= LIMIT_PUBLISHED_LEVELS ||
	       FAIL(error, spec->file, 0, "the schema would be past the limit of %d keys",
		    LIMIT_PUBLISHED_LEVELS);
}
