#include "schema/compile.h"

#include "base/filename.h"
#include "model/expect_shape.h"
#include "model/number.h"
#include "row/path.h"
#include "schema/identifiers.h"
#include "schema/string_formats.h"
#include "schema/uri.h"

/* Dividing by a number takes time in proportion to its length. */
#define LIMIT_DIVISOR_DIGITS 50000

/* The work on one schema. */
struct compiler {
	struct registry *registry;
	struct arena *arena;
	struct schema *schema;
	const struct node *source;
	enum schema_draft draft;
	struct shape_check shape;
};

/* `member` is the part of the schema that the keyword fills. */
typedef bool keyword_reader(struct compiler *compiler, const struct node *value, void *member);

static bool refuse(const struct compiler *compiler, const struct node *value, const char *wanted)
{
	const struct node *keyword = value;

	while (keyword->parent != compiler->source)
		keyword = keyword->parent;
	return SHAPE_FAIL(&compiler->shape, value, "%.*s takes %s", STR_ARG(node_key(keyword)),
			  wanted);
}

static bool is_kind(const struct compiler *compiler, const struct node *value, unsigned kinds)
{
	return kinds_of_node(value, compiler->registry->version) & kinds;
}

static bool read_schema(struct compiler *compiler, const struct node *value, void *member)
{
	struct schema **schema = member;

	if (!is_kind(compiler, value, KIND_OBJECT | KIND_BOOLEAN))
		return refuse(compiler, value, "a schema here: a mapping, true or false");
	*schema = compile_part(compiler->registry, compiler->schema->resource, value,
			       compiler->shape.error);
	return *schema != NULL;
}

static bool read_schemas(struct compiler *compiler, const struct node *value, void *member)
{
	struct schema_list *list = member;

	if (value->type != TYPE_SEQ)
		return refuse(compiler, value, "a list of schemas");
	list->at = arena_alloc(compiler->arena, node_count(value) * sizeof(*list->at));
	FOR_CHILDREN (item, value)
		if (!read_schema(compiler, item, &list->at[list->count++]))
			return false;
	return true;
}

static bool read_branches(struct compiler *compiler, const struct node *value, void *member)
{
	return read_schemas(compiler, value, member) &&
	       (node_first(value) || refuse(compiler, value, "at least one schema"));
}

static bool read_items(struct compiler *compiler, const struct node *value, void *member)
{
	const struct node *others = node_get(compiler->source, "additionalItems");

	if (value->type != TYPE_SEQ)
		return read_schema(compiler, value, member);
	if (compiler->draft == DRAFT_2020)
		return refuse(compiler, value,
			      "one schema in draft 2020-12; a list goes in prefixItems");
	return read_schemas(compiler, value, &compiler->schema->first_items) &&
	       (!others || read_schema(compiler, others, member));
}

/* Compiles a schema that no keyword applies, so that references can find its $id and anchors. */
static bool read_unused(struct compiler *compiler, const struct node *value, void *member)
{
	struct schema *unused;

	(void)member;
	return read_schema(compiler, value, &unused);
}

/* An entry that is no mapping has no anchors, and can wait until a reference names it. */
static bool read_definitions(struct compiler *compiler, const struct node *value, void *member)
{
	if (value->type != TYPE_MAP)
		return refuse(compiler, value, "a mapping");
	FOR_CHILDREN (entry, value)
		if (entry->type == TYPE_MAP && !read_unused(compiler, entry, member))
			return false;
	return true;
}

static struct property_set *new_properties(struct compiler *compiler, const struct node *collection)
{
	struct property_set *properties = ARENA_NEW(compiler->arena, struct property_set);

	properties->at =
		arena_zeroed(compiler->arena, node_count(collection) * sizeof(*properties->at));
	return properties;
}

static struct property *add_property(struct property_set *properties, struct str segment)
{
	struct property *property = &properties->at[properties->count++];

	property->key = segment_unmarked(segment);
	return property;
}

static bool read_properties(struct compiler *compiler, const struct node *value, void *member)
{
	struct property_set *properties = new_properties(compiler, value);

	*(struct property_set **)member = properties;
	if (value->type != TYPE_MAP)
		return refuse(compiler, value, "a mapping");
	FOR_CHILDREN (entry, value)
		if (!read_schema(compiler, entry,
				 &add_property(properties, node_key(entry))->schema))
			return false;
	properties_index(properties, compiler->arena);
	return true;
}

static struct text_pattern *new_pattern(struct compiler *compiler, struct str text, uint32_t line)
{
	struct text_pattern *pattern = ARENA_NEW(compiler->arena, struct text_pattern);

	*pattern = (struct text_pattern){.text = text, .line = line};
	return pattern;
}

static bool read_key_patterns(struct compiler *compiler, const struct node *value, void *member)
{
	struct property *property;

	if (!read_properties(compiler, value, member))
		return false;
	property = compiler->schema->key_patterns->at;
	FOR_CHILDREN (entry, value)
		property++->pattern =
			new_pattern(compiler, node_key_text(compiler->arena, entry), entry->line);
	return true;
}

static bool read_names(struct compiler *compiler, const struct node *value, void *member)
{
	struct property_set *names = new_properties(compiler, value);
	struct buf segment = {0};

	*(struct property_set **)member = names;
	FOR_CHILDREN (item, value) {
		if (!node_has_text(item))
			break;
		segment.len = 0;
		segment_encode(&segment, node_value(item), false);
		add_property(names, arena_copy(compiler->arena, buf_str(&segment)));
	}
	buf_free(&segment);
	return (value->type == TYPE_SEQ && names->count == node_count(value)) ||
	       refuse(compiler, value, "a list of keys");
}

/* A list of keys is short for a schema that requires them. */
static bool read_dependency(struct compiler *compiler, const struct node *entry,
			    struct property *property)
{
	if (entry->type == TYPE_SEQ) {
		property->schema = ARENA_NEW(compiler->arena, struct schema);
		property->schema->resource = compiler->schema->resource;
	} else if (!read_schema(compiler, entry, &property->schema)) {
		return false;
	}
	property->schema->dependency = property;
	return entry->type != TYPE_SEQ || read_names(compiler, entry, &property->schema->required);
}

static bool read_dependencies(struct compiler *compiler, const struct node *value, void *member)
{
	struct property_set *properties = new_properties(compiler, value);

	*(struct property_set **)member = properties;
	if (value->type != TYPE_MAP)
		return refuse(compiler, value, "a mapping");
	FOR_CHILDREN (entry, value)
		if (!read_dependency(compiler, entry, add_property(properties, node_key(entry))))
			return false;
	properties_index(properties, compiler->arena);
	return true;
}

static bool read_kinds(struct compiler *compiler, const struct node *value, void *member)
{
	compiler->schema->integer_is_spelling = compiler->draft == DRAFT_4;
	return expect_words(&compiler->shape, value, kind_names, member);
}

static struct choices *new_choices(struct compiler *compiler, size_t count)
{
	return choices_new(compiler->arena, count,
			   (struct equality){SAME_VALUE, compiler->registry->version});
}

static bool read_options(struct compiler *compiler, const struct node *value, void *member)
{
	struct choices *choices = new_choices(compiler, node_count(value));

	*(struct choices **)member = choices;
	FOR_CHILDREN (item, value)
		choices_add(choices, compiler->arena, item);
	return value->type == TYPE_SEQ || refuse(compiler, value, "a list");
}

static bool read_constant(struct compiler *compiler, const struct node *value, void *member)
{
	struct choices *choices = new_choices(compiler, 1);

	*(struct choices **)member = choices;
	choices_add(choices, compiler->arena, value);
	return true;
}

static bool read_anything(struct compiler *compiler, const struct node *value, void *member)
{
	(void)compiler;
	*(const struct node **)member = value;
	return true;
}

static bool is_number(struct compiler *compiler, const struct node *value, struct number *number)
{
	return number_read(number, value->type, node_value(value), compiler->registry->version) ==
	       NUMBER_READ;
}

static bool read_bound(struct compiler *compiler, const struct node *value, void *member)
{
	struct number number;

	return is_number(compiler, value, &number) ? read_anything(compiler, value, member)
						   : refuse(compiler, value, "a number");
}

static bool read_step(struct compiler *compiler, const struct node *value, void *member)
{
	struct number number;
	int64_t integer;

	if (!is_number(compiler, value, &number) || number.is_negative ||
	    (number_to_int64(&number, &integer) && integer == 0))
		return refuse(compiler, value, "a number above 0");
	if (node_value(value).len > LIMIT_DIVISOR_DIGITS)
		return SHAPE_FAIL(&compiler->shape, value,
				  "multipleOf is past the limit of %d digits",
				  LIMIT_DIVISOR_DIGITS);
	return read_anything(compiler, value, member);
}

static bool read_count(struct compiler *compiler, const struct node *value, void *member)
{
	struct number number;

	if (!is_number(compiler, value, &number) || !number_is_integer(&number) ||
	    number_to_double(&number) < 0)
		return refuse(compiler, value, "an integer from 0 on");
	return read_anything(compiler, value, member);
}

static bool read_flag(struct compiler *compiler, const struct node *value, void *member)
{
	*(bool *)member = scalar_is_true(node_value(value));
	return is_kind(compiler, value, KIND_BOOLEAN) || refuse(compiler, value, "true or false");
}

/* In draft 4, exclusiveMinimum and exclusiveMaximum only say what kind of bound this is. */
static bool read_old_bound(struct compiler *compiler, const struct node *value, void *member)
{
	const struct node **bounds = compiler->schema->bounds;
	bool is_lower = member == &bounds[BOUND_MIN];
	const struct node *flag =
		node_get(compiler->source, is_lower ? "exclusiveMinimum" : "exclusiveMaximum");
	bool is_exclusive = false;

	if (flag && !read_flag(compiler, flag, &is_exclusive))
		return false;
	return read_bound(compiler, value,
			  is_exclusive ? &bounds[is_lower ? BOUND_ABOVE : BOUND_BELOW] : member);
}

static bool read_pattern(struct compiler *compiler, const struct node *value, void *member)
{
	*(struct text_pattern **)member = new_pattern(compiler, node_value(value), value->line);
	return node_has_text(value) || refuse(compiler, value, "a string");
}

static bool read_format(struct compiler *compiler, const struct node *value, void *member)
{
	enum format_checks checks = compiler->registry->formats;
	const struct string_format *format = NULL;

	if (checks == FORMATS_BY_DRAFT ? compiler->draft <= DRAFT_7 : checks == FORMATS_ALWAYS)
		format = string_format_named(node_value(value), compiler->draft);
	if (format && format->pattern)
		compiler->schema->format_pattern =
			new_pattern(compiler, str_from(format->pattern), value->line);
	*(const struct string_format **)member = format;
	return true;
}

/* No draft has these keywords, so none may refuse their values. */
static bool read_permission(struct compiler *compiler, const struct node *value, void *member)
{
	*(bool *)member =
		is_kind(compiler, value, KIND_BOOLEAN) && scalar_is_true(node_value(value));
	return true;
}

static bool read_reference(struct compiler *compiler, const struct node *value, void *member)
{
	struct reference *reference = ARENA_NEW(compiler->arena, struct reference);

	*reference = (struct reference){node_value(value), value->line, NULL,
					member == &compiler->schema->dynamic_reference};
	*(struct reference **)member = reference;
	if (value->type == TYPE_NULL)
		return refuse(compiler, value,
			      "a string; in YAML, one that starts with # needs quotes");
	return node_has_text(value) || refuse(compiler, value, "a string");
}

#define KEYWORD(name, since, until, reader, member) \
	{ \
		{name, sizeof(name) - 1}, since, until, reader, offsetof(struct schema, member) \
	}

static const struct schema_keyword {
	struct str name;
	enum schema_draft since, until;
	keyword_reader *read;
	size_t member;
} keywords[] = {
	/* Before 2019-09, only the first five count in a schema that has a $ref. */
	KEYWORD("$ref", DRAFT_4, DRAFT_2020, read_reference, reference),
	KEYWORD("definitions", DRAFT_4, DRAFT_2020, read_definitions, resource),
	KEYWORD("default", DRAFT_4, DRAFT_2020, read_anything, fallback),
	KEYWORD("allowComments", DRAFT_4, DRAFT_2020, read_permission, allows_comments),
	KEYWORD("allowTrailingCommas", DRAFT_4, DRAFT_2020, read_permission,
		allows_trailing_commas),

	KEYWORD("$defs", DRAFT_2019, DRAFT_2020, read_definitions, resource),
	KEYWORD("$recursiveRef", DRAFT_2019, DRAFT_2019, read_reference, dynamic_reference),
	KEYWORD("$dynamicRef", DRAFT_2020, DRAFT_2020, read_reference, dynamic_reference),
	KEYWORD("contentSchema", DRAFT_2019, DRAFT_2020, read_unused, resource),

	KEYWORD("type", DRAFT_4, DRAFT_2020, read_kinds, kinds),
	KEYWORD("enum", DRAFT_4, DRAFT_2020, read_options, options),
	KEYWORD("const", DRAFT_6, DRAFT_2020, read_constant, constant),
	KEYWORD("minimum", DRAFT_4, DRAFT_4, read_old_bound, bounds[BOUND_MIN]),
	KEYWORD("maximum", DRAFT_4, DRAFT_4, read_old_bound, bounds[BOUND_MAX]),
	KEYWORD("minimum", DRAFT_6, DRAFT_2020, read_bound, bounds[BOUND_MIN]),
	KEYWORD("maximum", DRAFT_6, DRAFT_2020, read_bound, bounds[BOUND_MAX]),
	KEYWORD("exclusiveMinimum", DRAFT_6, DRAFT_2020, read_bound, bounds[BOUND_ABOVE]),
	KEYWORD("exclusiveMaximum", DRAFT_6, DRAFT_2020, read_bound, bounds[BOUND_BELOW]),
	KEYWORD("multipleOf", DRAFT_4, DRAFT_2020, read_step, multiple_of),
	KEYWORD("minLength", DRAFT_4, DRAFT_2020, read_count, least[MEASURE_CHARACTERS]),
	KEYWORD("maxLength", DRAFT_4, DRAFT_2020, read_count, most[MEASURE_CHARACTERS]),
	KEYWORD("pattern", DRAFT_4, DRAFT_2020, read_pattern, pattern),
	KEYWORD("format", DRAFT_4, DRAFT_2020, read_format, format),

	KEYWORD("items", DRAFT_4, DRAFT_2020, read_items, other_items),
	KEYWORD("additionalItems", DRAFT_4, DRAFT_2019, read_unused, resource),
	KEYWORD("prefixItems", DRAFT_2020, DRAFT_2020, read_schemas, first_items),
	KEYWORD("unevaluatedItems", DRAFT_2019, DRAFT_2020, read_schema, unevaluated_items),
	KEYWORD("minItems", DRAFT_4, DRAFT_2020, read_count, least[MEASURE_ITEMS]),
	KEYWORD("maxItems", DRAFT_4, DRAFT_2020, read_count, most[MEASURE_ITEMS]),
	KEYWORD("uniqueItems", DRAFT_4, DRAFT_2020, read_flag, has_unique_items),
	KEYWORD("contains", DRAFT_6, DRAFT_2020, read_schema, contains),
	KEYWORD("minContains", DRAFT_2019, DRAFT_2020, read_count, least[MEASURE_MATCHES]),
	KEYWORD("maxContains", DRAFT_2019, DRAFT_2020, read_count, most[MEASURE_MATCHES]),

	KEYWORD("properties", DRAFT_4, DRAFT_2020, read_properties, properties),
	KEYWORD("patternProperties", DRAFT_4, DRAFT_2020, read_key_patterns, key_patterns),
	KEYWORD("additionalProperties", DRAFT_4, DRAFT_2020, read_schema, other_keys),
	KEYWORD("unevaluatedProperties", DRAFT_2019, DRAFT_2020, read_schema, unevaluated_keys),
	KEYWORD("propertyNames", DRAFT_6, DRAFT_2020, read_schema, key_names),
	KEYWORD("required", DRAFT_4, DRAFT_2020, read_names, required),
	KEYWORD("minProperties", DRAFT_4, DRAFT_2020, read_count, least[MEASURE_KEYS]),
	KEYWORD("maxProperties", DRAFT_4, DRAFT_2020, read_count, most[MEASURE_KEYS]),
	KEYWORD("dependencies", DRAFT_4, DRAFT_7, read_dependencies, dependent_schemas),
	KEYWORD("dependentRequired", DRAFT_2019, DRAFT_2020, read_dependencies, dependent_keys),
	KEYWORD("dependentSchemas", DRAFT_2019, DRAFT_2020, read_dependencies, dependent_schemas),

	KEYWORD("allOf", DRAFT_4, DRAFT_2020, read_schemas, all_of),
	KEYWORD("anyOf", DRAFT_4, DRAFT_2020, read_branches, any_of),
	KEYWORD("oneOf", DRAFT_4, DRAFT_2020, read_branches, one_of),
	KEYWORD("not", DRAFT_4, DRAFT_2020, read_schema, opposite),
	KEYWORD("if", DRAFT_7, DRAFT_2020, read_schema, condition),
	KEYWORD("then", DRAFT_7, DRAFT_2020, read_schema, then),
	KEYWORD("else", DRAFT_7, DRAFT_2020, read_schema, otherwise),
};

enum { KEYWORDS_BESIDE_OLD_REFERENCE = 5 };

static const struct schema_keyword *find_keyword(struct str name, enum schema_draft draft,
						 size_t among)
{
	for (const struct schema_keyword *keyword = keywords; keyword < keywords + among; keyword++)
		if (str_equal(keyword->name, name) && keyword->since <= draft &&
		    draft <= keyword->until)
			return keyword;
	return NULL;
}

static bool has_logic(const struct schema *schema)
{
	return schema->reference || schema->dynamic_reference || schema->all_of.count ||
	       schema->any_of.count || schema->one_of.count || schema->opposite ||
	       schema->condition || schema->dependent_keys || schema->dependent_schemas;
}

static bool read_keywords(struct registry *registry, struct schema *schema,
			  const struct node *source, struct error *error)
{
	const struct resource *resource = schema->resource;
	struct compiler compiler = {registry, &registry->arena, schema,
				    source,   resource->draft,  {resource->file->name, error}};
	size_t among = resource->draft < DRAFT_2019 && node_get(source, "$ref")
			       ? KEYWORDS_BESIDE_OLD_REFERENCE
			       : COUNT_OF(keywords);
	bool asks_only_type = !schema->is_false;

	schema->contains_evaluates = resource->draft == DRAFT_2020;
	FOR_CHILDREN (value, source) {
		const struct schema_keyword *keyword =
			find_keyword(node_key(value), resource->draft, among);

		asks_only_type &=
			!keyword || keyword->read == read_anything || keyword->read == read_kinds;
		if (keyword && !keyword->read(&compiler, value, (char *)schema + keyword->member))
			return false;
	}
	if (asks_only_type)
		schema->free_kinds = schema->kinds ? schema->kinds : KIND_ANY;
	schema->lacks_logic = !has_logic(schema);
	return true;
}

static bool can_compile(const struct registry *registry, const struct node *source,
			const struct shape_check *shape)
{
	if (!(kinds_of_node(source, registry->version) & (KIND_OBJECT | KIND_BOOLEAN)))
		return SHAPE_FAIL(shape, source, "a schema must be a mapping, true or false");
	return registry->schemas.count < LIMIT_SUBSCHEMAS ||
	       SHAPE_FAIL(shape, source, "past the limit of %d subschemas", LIMIT_SUBSCHEMAS);
}

struct schema *compile_part(struct registry *registry, struct resource *resource,
			    const struct node *source, struct error *error)
{
	struct schema *schema = registry_schema_of(registry, source);

	if (schema ||
	    !can_compile(registry, source, &(struct shape_check){resource->file->name, error}))
		return schema;
	schema = ARENA_NEW(&registry->arena, struct schema);
	schema->resource = resource;
	schema->line = source->line;
	schema->is_false = source->type != TYPE_MAP && !scalar_is_true(node_value(source));
	if (identifiers_register(registry, schema, source, error) &&
	    read_keywords(registry, schema, source, error))
		return schema;
	registry_forget_schema(registry, source);
	return NULL;
}

/* A name that cannot be resolved, such as a pipe's, has no files beside it. */
static struct str uri_of_tree(struct arena *arena, const struct tree *tree)
{
	struct buf real = {0};
	struct str uri;

	if (!filename_resolve(&real, arena_copy(arena, tree->file).ptr))
		filename_absolute(&real, STR("/"), tree->file);
	uri = uri_of_file(arena, buf_str(&real));
	buf_free(&real);
	return uri;
}

struct schema *compile_file(struct registry *registry, const struct tree *tree,
			    enum schema_draft draft, struct error *error)
{
	struct schema_file *file = ARENA_NEW(&registry->arena, struct schema_file);
	struct resource *resource = ARENA_NEW(&registry->arena, struct resource);

	*file = (struct schema_file){tree->file, uri_of_tree(&registry->arena, tree), resource};
	*resource = (struct resource){file->uri, file, draft, tree->root};
	if (!identifiers_read_draft(tree->root, &resource->draft, tree->file, error))
		return NULL;
	registry_name(registry, &registry->resources, file->uri, resource);
	VEC_PUSH(registry->files, file);
	/* Threads compare their documents with the values of enum and const. */
	node_index_all(tree->root);
	return compile_part(registry, resource, tree->root, error);
}
