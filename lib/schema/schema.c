#include "schema/schema.h"

#include "row/path.h"

const char *const kind_names[] = {"string", "integer", "number", "boolean",
				  "array",  "object",  "null",   NULL};

unsigned kinds_of_node(const struct node *node, enum yaml_version version)
{
	switch (scalar_type_under(node->type, node_value(node), version)) {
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

void choices_add(struct choices *choices, const struct node *value)
{
	choices->at[choices->count++] = value;
	choices->kinds |= kinds_of_node(value, choices->set.equality.version);
}

struct choices *choices_under(struct arena *arena, const struct choices *choices,
			      struct equality equality)
{
	struct choices *other = ARENA_NEW(arena, struct choices);

	*other = (struct choices){choices->at, choices->count, choices->kinds, {equality}};
	return other;
}

const struct node *choices_find(struct choices *choices, struct arena *arena,
				const struct node *node)
{
	const struct node *found;

	/* This spares hashing a large collection. */
	if (node_is_collection(node) && !(choices->kinds & kinds_of_node(node, YAML_1_2)))
		return NULL;
	if (choices->set.by_hash.count == 0)
		for (size_t i = 0; i < choices->count; i++)
			value_set_add(&choices->set, arena, choices->at[i]);
	found = value_set_find(&choices->set, node);
	return found || !choices->looser ? found : choices_find(choices->looser, arena, node);
}

struct property *properties_find(struct property_set *properties, struct arena *arena,
				 const struct node *child)
{
	if (!properties)
		return NULL;
	if (properties->by_key.count == 0) {
		table_reserve(&properties->by_key, arena, properties->count);
		for (size_t i = 0; i < properties->count; i++)
			table_add(&properties->by_key, arena, &properties->at[i]);
	}
	return table_find(&properties->by_key, segment_unmarked(node_key(child)));
}
