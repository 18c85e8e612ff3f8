#include "diff/translate.h"

#include "format/format.h"
#include "model/scalar.h"
#include "row/path.h"

static bool has_typed_key(const struct node *parent)
{
	FOR_CHILDREN (child, parent)
		if (segment_is_typed(node_key(child)))
			return true;
	return false;
}

/* The child's key as a string, unless a sibling has that. */
static struct str string_segment(struct arena *arena, const struct node *child)
{
	struct buf segment = {0};
	struct str copy;

	segment_encode(&segment, node_key_text(arena, child), false);
	copy = arena_take(arena, &segment);
	return node_find(child->parent, copy) ? node_key(child) : copy;
}

static void translate_own_keys(struct arena *arena, struct node *mapping)
{
	node_list children = {0};
	VEC(struct str) segments = {0};

	FOR_CHILDREN (child, mapping) {
		VEC_PUSH(children, child);
		VEC_PUSH(segments, string_segment(arena, child));
	}
	for (size_t i = 0; i < children.count; i++)
		node_set_key(arena, children.at[i], segments.at[i]);
	node_set_children(arena, mapping, children.at, children.count);
	free(children.at);
	free(segments.at);
}

const struct node *translate_keys(struct arena *arena, struct node *node)
{
	const struct node *twin = NULL;

	if (node->type == TYPE_MAP && has_typed_key(node))
		translate_own_keys(arena, node);
	FOR_CHILDREN (child, node) {
		const struct node *below = translate_keys(arena, child);

		if (!twin)
			twin = segment_is_typed(node_key(child)) ? child : below;
	}
	return twin;
}

enum type translate_type(const struct node *old, const struct node *new)
{
	if (node_tag(new).len || !format_is_date(node_value(old)) ||
	    !format_is_date(node_value(new)))
		return new->type;
	if (old->type == TYPE_BARE && scalar_plain_type(node_value(new)) != TYPE_BARE)
		return new->type;
	return old->type;
}
