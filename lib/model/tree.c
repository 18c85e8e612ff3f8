#include "model/tree.h"

#include "base/mem.h"
#include "row/path.h"

/* Up to this many children, a search along the list beats an index. */
enum { FEW_CHILDREN = 12 };

/* Rows mostly come in document order, and then the table is never filled. */
struct node_index {
	struct arena *arena;
	struct table table;
	struct node *entered; /* the last child that is in the table */
	struct node *found;   /* by the latest search */
};

struct node *node_new(struct arena *arena, struct str key, uint32_t line)
{
	return node_new_sized(arena, 0, key, line);
}

struct node *node_new_sized(struct arena *arena, size_t size, struct str key, uint32_t line)
{
	struct node *node = size ? arena_zeroed(arena, size) : arena_alloc(arena, sizeof(*node));

	*node = (struct node){
		.key = arena_copy(arena, key),
		.value = STR_NONE,
		.tag = STR_NONE,
		.comment = STR_NONE,
		.line = line,
		.type = TYPE_NULL,
	};
	return node;
}

void node_append(struct arena *arena, struct node *parent, struct node *child)
{
	if (parent->type == TYPE_SEQ && parent->last &&
	    segment_compare_items(parent->last->key, child->key) > 0)
		parent->flags |= NODE_UNSORTED;
	child->parent = parent;
	*(parent->last ? &parent->last->next : &parent->first) = child;
	parent->last = child;
	if (parent->count++ == FEW_CHILDREN) {
		parent->index = ARENA_NEW(arena, struct node_index);
		parent->index->arena = arena;
	}
}

void node_assign(struct arena *arena, struct node *node, const struct row *row)
{
	node->type = (uint8_t)row->type;
	node->tag = arena_copy(arena, row->tag);
	node->value = arena_copy(arena, row->value);
	node->stamp = row->stamp;
}

bool node_says(const struct node *node, const struct row *row)
{
	return node->type == row->type && str_equal(node->value, row->value) &&
	       str_equal(node->tag, row->tag);
}

static bool is_past_end(const struct node *parent, struct str segment)
{
	return parent->type == TYPE_SEQ && !(parent->flags & NODE_UNSORTED) &&
	       segment_is_index(segment) && segment_is_index(parent->last->key) &&
	       segment_compare_items(segment, parent->last->key) > 0;
}

static struct node *search_index(const struct node *parent, struct str segment)
{
	struct node_index *index = parent->index;
	struct node *following = index->found ? index->found->next : parent->first;

	if (index->found && str_equal(index->found->key, segment))
		return index->found;
	if (following && str_equal(following->key, segment))
		return following;
	if (is_past_end(parent, segment))
		return NULL;
	table_reserve(&index->table, index->arena, parent->count);
	while (index->entered != parent->last) {
		index->entered = index->entered ? index->entered->next : parent->first;
		table_add(&index->table, index->arena, index->entered);
	}
	return table_find(&index->table, segment);
}

struct node *node_find(const struct node *parent, struct str segment)
{
	struct node *child;

	if (!parent || !parent->last)
		return NULL;
	if (str_equal(parent->last->key, segment))
		return parent->last;
	if (parent->index) {
		child = search_index(parent, segment);
		parent->index->found = child ? child : parent->index->found;
		return child;
	}
	for (child = parent->first; child && !str_equal(child->key, segment);)
		child = child->next;
	return child;
}

struct node *node_find_unmarked(const struct node *parent, struct str segment)
{
	static const char *const marks[] = {"~=", "~:", ""};
	struct node *child = node_find(parent, segment);
	struct buf other = {0};

	for (size_t i = 0; !child && node_first(parent) && i < COUNT_OF(marks); i++) {
		buf_set(&other, str_from(marks[i]));
		buf_add(&other, segment_unmarked(segment));
		child = node_find(parent, buf_str(&other));
	}
	buf_free(&other);
	return child;
}

static struct node *find_live(const struct node *parent, struct str segment)
{
	struct node *child = node_find(parent, segment);

	return child && !(child->flags & NODE_DELETED) ? child : NULL;
}

struct node *node_get(const struct node *parent, const char *segment)
{
	return find_live(parent, str_from(segment));
}

struct node *node_at(struct node *root, struct str path)
{
	struct str segment;

	while (root && path_next(&path, &segment))
		root = node_find(root, segment_canonical(segment));
	return root;
}

bool node_holds(const struct node *node, enum type type, struct str tag, struct str value)
{
	return node->type == type && str_equal(node->tag, tag) &&
	       (type == TYPE_NULL || str_equal(node->value, value));
}

bool node_equal_itself(const struct node *a, const struct node *b)
{
	return node_holds(a, b->type, b->tag, b->value);
}

static bool equal(const struct node *a, const struct node *b, bool in_order)
{
	const struct node *in_step = node_first(b);

	if (!node_equal_itself(a, b))
		return false;
	FOR_CHILDREN (child, a) {
		const struct node *twin = in_step;

		if (twin && a->type == TYPE_MAP && !str_equal(twin->key, child->key))
			twin = in_order ? NULL : find_live(b, child->key);
		if (!twin || !equal(child, twin, in_order))
			return false;
		in_step = node_live(in_step->next);
	}
	return in_step == NULL;
}

bool node_equal(const struct node *a, const struct node *b)
{
	return equal(a, b, false);
}

bool node_equal_in_order(const struct node *a, const struct node *b)
{
	return equal(a, b, true);
}

void node_add_path(struct buf *path, const struct node *node)
{
	if (!node->parent)
		return;
	node_add_path(path, node->parent);
	path_push(path, node->key);
}

struct str node_key_text(struct arena *arena, const struct node *node)
{
	struct buf key = {0};
	struct str text;

	if (!str_has(node->key, '~'))
		return node->key;
	segment_decode(&key, node->key);
	text = arena_copy(arena, buf_str(&key));
	buf_free(&key);
	return text;
}

void node_mark_unsorted(struct node *node)
{
	node->flags |= NODE_UNSORTED;
	while ((node = node->parent) && !(node->flags & NODE_ABOVE_UNSORTED))
		node->flags |= NODE_ABOVE_UNSORTED;
}

void node_append_item(struct arena *arena, struct node *sequence, struct node *item)
{
	if (sequence->last && segment_compare_items(sequence->last->key, item->key) > 0)
		node_mark_unsorted(sequence);
	node_append(arena, sequence, item);
}

struct ranked {
	struct node *node;
	size_t arrival;
};

static int compare_ranked(const void *left, const void *right)
{
	const struct ranked *a = left;
	const struct ranked *b = right;
	int order =
		a->node->parent->type == TYPE_SEQ
			? segment_compare_items(a->node->key, b->node->key)
			: (a->node->origin > b->node->origin) - (a->node->origin < b->node->origin);

	return order ? order : (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void sort_children(struct node *parent)
{
	struct ranked *children = mem_resize(NULL, parent->count, sizeof(*children));
	struct node **link = &parent->first;
	size_t count = 0;

	for (struct node *child = parent->first; child; child = child->next, count++)
		children[count] = (struct ranked){child, count};
	qsort(children, count, sizeof(*children), compare_ranked);
	for (size_t i = 0; i < count; i++) {
		*link = parent->last = children[i].node;
		link = &children[i].node->next;
	}
	*link = NULL;
	if (parent->index)
		parent->index->entered = NULL;
	free(children);
}

void node_sort(struct node *node)
{
	if (node->flags & NODE_UNSORTED && node->count)
		sort_children(node);
	if (node->flags & NODE_ABOVE_UNSORTED)
		for (struct node *child = node->first; child; child = child->next)
			node_sort(child);
}

static void drop_children(struct node *node)
{
	node->first = node->last = NULL;
	node->index = NULL;
	node->count = 0;
}

void node_set(struct arena *arena, struct node *node, enum type type, struct str tag,
	      struct str value)
{
	if (type != node->type)
		drop_children(node);
	node->type = (uint8_t)type;
	node->tag = arena_copy(arena, tag);
	node->value = arena_copy(arena, value);
}

void node_set_comment(struct arena *arena, struct node *node, struct str comment)
{
	node->comment = arena_copy(arena, comment);
}

void node_set_key(struct arena *arena, struct node *node, struct str segment)
{
	node->key = arena_copy(arena, segment);
}

void node_set_children(struct arena *arena, struct node *parent, struct node *const *children,
		       size_t count)
{
	drop_children(parent);
	for (size_t i = 0; i < count; i++) {
		children[i]->next = NULL;
		node_append(arena, parent, children[i]);
	}
}

void node_order_items(struct arena *arena, struct node *sequence)
{
	(void)arena;
	if (sequence->flags & NODE_UNSORTED && sequence->count)
		sort_children(sequence);
}

void node_copy_into(struct arena *arena, struct node *node, const struct node *model)
{
	drop_children(node);
	node_set(arena, node, model->type, model->tag, model->value);
	node->line = model->line;
	node->stamp = model->stamp;
	FOR_CHILDREN (child, model) {
		struct node *copy = node_new(arena, child->key, 0);

		node_append(arena, node, copy);
		node_copy_into(arena, copy, child);
	}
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

struct node *node_follow(struct node *root, struct str *path)
{
	struct str segment;

	for (struct str rest = *path; path_next(&rest, &segment); *path = rest) {
		struct node *child = node_find(root, segment_canonical(segment));

		if (!child)
			return root;
		root = child;
	}
	*path = STR_NONE;
	return root;
}
