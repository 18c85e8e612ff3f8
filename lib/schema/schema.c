#include "schema/schema.h"

#include "row/path.h"

const char *const kind_names[] = {"string", "integer", "number", "boolean",
				  "array",  "object",  "null",   NULL};

unsigned kinds_of_node(const struct node *node, enum yaml_version version)
{
	switch (node->type == TYPE_BARE ? scalar_type_under(TYPE_BARE, node_value(node), version)
					: (enum type)node->type) {
	case TYPE_INT:
		return KIND_INTEGER | KIND_NUMBER;
	case TYPE_FLOAT:
		return KIND_NUMBER;
	case TYPE_BOOL:
		return KIND_BOOLEAN;
	case TYPE_SEQ:
		return KIND_ARRAY;
	case TYPE_MAP:
		return KIND_OBJECT;
	case TYPE_NULL:
		return KIND_NULL;
	default:
		return KIND_STRING;
	}
}

/* A tag on a whole document names its class, and must not switch off every check. */
bool tag_is_placeholder(const struct node *node)
{
	static const char *const standard[] = {"!",      "!!binary", "!!timestamp", "!!set",
					       "!!omap", "!!pairs",  NULL};
	enum type type;

	return (node->parent || !node_is_collection(node)) &&
	       str_lookup(node_tag(node), standard) < 0 && !scalar_core_tag(node_tag(node), &type);
}

void kinds_add_names(struct buf *out, unsigned kinds, const char *const *names)
{
	for (; kinds; kinds >>= 1, names++) {
		unsigned later = kinds >> 1;

		if (kinds & 1)
			buf_printf(out, "%s%s", *names,
				   later == 0            ? ""
				   : later & (later - 1) ? ", "
							 : " or ");
	}
}

struct choices *choices_new(struct arena *arena, size_t most, struct equality equality)
{
	struct choices *choices = ARENA_NEW(arena, struct choices);

	choices->at = arena_alloc(arena, most * sizeof(*choices->at));
	choices->set.equality = equality;
	return choices;
}

/* Up to this many texts, comparing with each beats hashing. */
enum { FEW_TEXTS = 8 };

static bool are_few_strings(const struct choices *choices)
{
	return choices->count <= FEW_TEXTS && choices->kinds == KIND_STRING &&
	       choices->set.equality.scalars == SAME_VALUE;
}

void choices_add(struct choices *choices, struct arena *arena, const struct node *value)
{
	size_t entered = are_few_strings(choices) ? 0 : choices->count;

	choices->at[choices->count++] = value;
	choices->kinds |= kinds_of_node(value, choices->set.equality.version);
	while (!are_few_strings(choices) && entered < choices->count)
		value_set_add(&choices->set, arena, choices->at[entered++]);
}

struct choices *choices_under(struct arena *arena, const struct choices *choices,
			      struct equality equality)
{
	struct choices *other = choices_new(arena, choices->count, equality);

	for (size_t i = 0; i < choices->count; i++)
		choices_add(other, arena, choices->at[i]);
	return other;
}

static const struct node *find_string(const struct choices *choices, const struct node *node)
{
	for (size_t i = 0; i < choices->count; i++)
		if (str_equal(node_value(choices->at[i]), node_value(node)) &&
		    kinds_of_node(node, choices->set.equality.version) == KIND_STRING)
			return choices->at[i];
	return NULL;
}

const struct node *choices_find(const struct choices *choices, const struct node *node)
{
	const struct node *found;

	/* This spares hashing a large collection. */
	if (node_is_collection(node) && !(choices->kinds & kinds_of_node(node, YAML_1_2)))
		return NULL;
	found = are_few_strings(choices) ? find_string(choices, node)
					 : value_set_find(&choices->set, node);
	return found || !choices->looser ? found : choices_find(choices->looser, node);
}

void properties_index(struct property_set *properties, struct arena *arena)
{
	if (properties->count <= FEW_TEXTS)
		return;
	table_reserve(&properties->by_key, arena, properties->count);
	for (size_t i = 0; i < properties->count; i++)
		table_add(&properties->by_key, arena, &properties->at[i]);
}

const struct property *properties_find(const struct property_set *properties,
				       const struct node *child)
{
	struct str key;

	if (!properties)
		return NULL;
	key = segment_unmarked(node_key(child));
	if (properties->by_key.count)
		return table_find(&properties->by_key, key);
	for (size_t i = 0; i < properties->count; i++)
		if (str_equal(properties->at[i].key, key))
			return &properties->at[i];
	return NULL;
}
