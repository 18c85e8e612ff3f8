/* Making and changing nodes. */
#include "model/tree.h"

#include "base/mem.h"
#include "model/child_index.h"
#include "row/path.h"

/* Up to this many children, a walk along the list costs less than an index. */
enum { FEW_CHILDREN = 12 };

static const char *pack(struct arena *arena, struct str text)
{
	size_t header = text.len < PACKED_LONG ? 1 : 1 + sizeof(text.len);
	char *packed;

	if (text.len == 0)
		return "";
	packed = arena_bytes(arena, header + text.len);
	packed[0] = (char)(text.len < PACKED_LONG ? text.len : PACKED_LONG);
	if (text.len >= PACKED_LONG)
		memcpy(packed + 1, &text.len, sizeof(text.len));
	memcpy(packed + header, text.ptr, text.len);
	return packed;
}

static struct node *start_node(struct node *node, uintptr_t key_address, uint32_t line)
{
	*node = (struct node){
		.key_address = key_address, .packed_value = "", .line = line, .type = TYPE_NULL};
	return node;
}

struct node *node_new(struct arena *arena, struct str key, uint32_t line)
{
	return node_new_sized(arena, 0, key, line);
}

struct node *node_new_sized(struct arena *arena, size_t size, struct str key, uint32_t line)
{
	struct node *node = size ? arena_zeroed(arena, size) : arena_alloc(arena, sizeof(*node));

	return start_node(node, (uintptr_t)pack(arena, key), line);
}

struct node *node_new_namesake(struct arena *arena, const struct node *model, uint32_t line)
{
	return start_node(arena_alloc(arena, sizeof(struct node)), model->key_address, line);
}

static struct node_extra *extra_of(struct arena *arena, struct node *node)
{
	struct node_extra *extra;

	if (node->is_deferred)
		node_make_children(node);
	if (node->has_extra)
		return node->extra;
	extra = arena_alloc(arena, sizeof(*extra));
	*extra =
		(struct node_extra){node_value(node), STR_NONE,        NULL, NULL, node_first(node),
				    node_last(node),  node_count(node)};
	node->extra = extra;
	node->has_extra = true;
	return extra;
}

static void drop_children(struct node *node)
{
	node->is_deferred = false;
	if (node->has_extra)
		*node->extra = (struct node_extra){node->extra->value, node->extra->tag,
						   node->extra->comments, node->extra->origin};
	else if (node_is_collection(node))
		node->first_child = NULL;
}

void node_set(struct arena *arena, struct node *node, enum type type, struct str tag,
	      struct str value)
{
	bool is_other_type = type != node->type;

	if (tag.len || node->has_extra) {
		struct node_extra *extra = extra_of(arena, node);

		extra->tag = arena_copy(arena, tag);
		extra->value = arena_copy(arena, value);
	} else if (!type_is_collection(type)) {
		node->packed_value = pack(arena, value);
	}
	node->type = type;
	if (is_other_type)
		drop_children(node);
}

void node_set_comment(struct arena *arena, struct node *node, struct str comment)
{
	node_set_comment_of(arena, node, TYPE_COMMENT, comment);
}

void node_set_comment_of(struct arena *arena, struct node *node, enum type type, struct str comment)
{
	struct node_extra *extra = extra_of(arena, node);

	if (!extra->comments) {
		extra->comments = arena_zeroed(arena, COMMENT_TYPE_COUNT * sizeof(struct str));
		for (size_t i = 0; i < COMMENT_TYPE_COUNT; i++)
			extra->comments[i] = STR_NONE;
	}
	extra->comments[comment_index(type)] = arena_copy(arena, comment);
}

void node_set_origin(struct arena *arena, struct node *node, const struct origin *origin)
{
	extra_of(arena, node)->origin = origin;
}

void node_assign(struct arena *arena, struct node *node, const struct row *row)
{
	node->stamp = row->stamp;
	node_set(arena, node, row->type, row->tag, row->value);
}

void node_set_key(struct arena *arena, struct node *node, struct str segment)
{
	node->key_address = (uintptr_t)pack(arena, segment);
}

size_t node_count(const struct node *parent)
{
	size_t count = 0;

	if (parent && parent->has_extra)
		return parent->extra->count;
	FOR_CHILDREN (child, parent)
		count++;
	return count;
}

struct node *node_last(const struct node *parent)
{
	struct node *last = node_first(parent);

	if (last && parent->has_extra)
		return parent->extra->last;
	while (last && last->sibling)
		last = last->sibling;
	return last;
}

/* False if the list is long enough to need more than a first child. */
static bool append_to_few(struct node *parent, struct node *child)
{
	struct node **link = &parent->first_child;

	for (size_t count = 0; *link; link = &(*link)->sibling)
		if (++count == FEW_CHILDREN)
			return false;
	*link = child;
	return true;
}

void node_append(struct arena *arena, struct node *parent, struct node *child)
{
	struct node_extra *extra;

	child->parent = parent;
	child->sibling = NULL;
	if (parent->is_deferred)
		node_make_children(parent);
	if (!parent->has_extra && append_to_few(parent, child))
		return;
	extra = extra_of(arena, parent);
	*(extra->last ? &extra->last->sibling : &extra->first) = child;
	extra->last = child;
	if (extra->count++ == FEW_CHILDREN)
		extra->index = index_new(arena);
}

struct node *node_ensure(struct arena *arena, struct node *parent, struct str segment)
{
	struct node *child = node_find(parent, segment);

	if (!child) {
		child = node_new(arena, segment, 0);
		node_append(arena, parent, child);
	}
	return child;
}

void node_set_children(struct arena *arena, struct node *parent, struct node *const *children,
		       size_t count)
{
	drop_children(parent);
	for (size_t i = 0; i < count; i++)
		node_append(arena, parent, children[i]);
}

void node_remove(struct arena *arena, const struct node *node)
{
	node_list kept = {0};

	if (!node)
		return;
	FOR_CHILDREN (sibling, node->parent)
		if (sibling != node)
			VEC_PUSH(kept, sibling);
	node_set_children(arena, node->parent, kept.at, kept.count);
	free(kept.at);
}

struct ranked {
	struct node *node;
	size_t arrival;
};

static int compare_ranked(const void *left, const void *right)
{
	const struct ranked *a = left;
	const struct ranked *b = right;
	int order = segment_compare_items(node_key(a->node), node_key(b->node));

	return order ? order : (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static bool items_are_in_order(const struct node *sequence)
{
	FOR_CHILDREN (item, sequence)
		if (item->sibling &&
		    segment_compare_items(node_key(item), node_key(item->sibling)) > 0)
			return false;
	return true;
}

void node_order_items(struct arena *arena, struct node *sequence)
{
	VEC(struct ranked) items = {0};

	if (items_are_in_order(sequence))
		return;
	FOR_CHILDREN (item, sequence)
		VEC_PUSH(items, (struct ranked){item, items.count});
	if (items.count)
		qsort(items.at, items.count, sizeof(*items.at), compare_ranked);
	drop_children(sequence);
	for (size_t i = 0; i < items.count; i++)
		node_append(arena, sequence, items.at[i].node);
	free(items.at);
}

void node_copy_into(struct arena *arena, struct node *node, const struct node *model)
{
	node->line = model->line;
	node->stamp = model->stamp;
	node_set(arena, node, model->type, node_tag(model), node_value(model));
	drop_children(node);
	FOR_CHILDREN (child, model) {
		struct node *copy = node_new(arena, node_key(child), 0);

		node_append(arena, node, copy);
		node_copy_into(arena, copy, child);
	}
}
