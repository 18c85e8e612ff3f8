#include "spec/publish_param.h"

#include "model/number.h"
#include "row/path.h"
#include "spec/typing.h"

struct node *publish_child(struct arena *arena, struct node *parent, struct str key, enum type type,
			   struct str text)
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

void publish_kinds(struct arena *arena, struct node *object, unsigned kinds)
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
	struct alike_set added = {.likeness = {SAME_VALUE, YAML_1_2}};
	bool has_lists = choices->kinds & KIND_ARRAY;
	struct node *values;

	if (has_lists && choices->kinds != KIND_ARRAY)
		return;
	values = add_collection(
		arena, has_lists ? add_collection(arena, object, "items", TYPE_MAP) : object,
		"enum", TYPE_SEQ);
	for (size_t i = 0; i < choices->count; i++) {
		if (!has_lists && !alike_set_add(&added, arena, choices->at[i]))
			add_value(arena, values, STR_NONE, choices->at[i]);
		FOR_CHILDREN (item, has_lists ? choices->at[i] : NULL)
			if (!alike_set_add(&added, arena, item))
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

void publish_param(struct arena *arena, struct node *object, const struct param *param)
{
	if (param->help.len)
		publish_child(arena, object, STR("description"), TYPE_STR, str_trim(param->help));
	add_schema(arena, object, &param->schema);
	add_value(arena, object, STR("default"), param->fallback);
}
