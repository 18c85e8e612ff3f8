/* Finding nodes, and their places in the tree. */
#include "model/child_index.h"
#include "model/tree.h"
#include "row/path.h"

static bool has_index(const struct node *parent)
{
	return parent && parent->has_extra && parent->extra->index;
}

/* Of several items that rows have appended with "-", the last is the one that they mean. */
struct node *node_find(const struct node *parent, struct str segment)
{
	struct node *found = NULL;

	if (has_index(parent))
		return index_find(parent, segment);
	FOR_CHILDREN (child, parent) {
		struct str key = node_key(child);

		if (key.len != segment.len ||
		    (key.len && key.ptr[key.len - 1] != segment.ptr[key.len - 1]) ||
		    !str_equal(key, segment))
			continue;
		found = child;
		if (!str_equal(segment, PATH_APPEND))
			break;
	}
	return found;
}

struct node *node_get(const struct node *parent, const char *segment)
{
	return node_find(parent, str_from(segment));
}

struct str node_get_text(const struct node *parent, const char *segment)
{
	const struct node *node = node_get(parent, segment);

	return node_has_text(node) ? node_value(node) : STR_NONE;
}

void node_index_all(struct node *node)
{
	if (has_index(node))
		index_complete(node);
	FOR_CHILDREN (child, node)
		node_index_all(child);
}

/* Few mappings have a key with a mark, and one look at each key spares three searches. */
static bool may_have_marks(const struct node *parent)
{
	if (has_index(parent))
		return true;
	FOR_CHILDREN (child, parent)
		if (str_at(node_key(child), 0) == '~')
			return true;
	return false;
}

struct node *node_find_unmarked(const struct node *parent, struct str segment)
{
	static const char *const marks[] = {"~=", "~:", ""};
	struct node *child = node_find(parent, segment);
	struct buf other = {0};

	if (child || (str_at(segment, 0) != '~' && !may_have_marks(parent)))
		return child;
	for (size_t i = 0; !child && node_first(parent) && i < COUNT_OF(marks); i++) {
		buf_set(&other, str_from(marks[i]));
		buf_add(&other, segment_unmarked(segment));
		child = node_find(parent, buf_str(&other));
	}
	buf_free(&other);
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

struct node *node_at(struct node *root, struct str path)
{
	struct node *deepest = node_follow(root, &path);

	return path.len ? NULL : deepest;
}

uint32_t node_length(const struct node *sequence)
{
	struct position last;

	if (node_last(sequence) && position_parse(node_key(node_last(sequence)), &last))
		return last.index + (last.rank == 0);
	return (uint32_t)node_count(sequence);
}

size_t node_depth(const struct node *node)
{
	size_t depth = 0;

	while ((node = node->parent))
		depth++;
	return depth;
}

void node_add_path(struct buf *path, const struct node *node)
{
	if (!node->parent)
		return;
	node_add_path(path, node->parent);
	path_push(path, node_key(node));
}

struct str node_key_text(struct arena *arena, const struct node *node)
{
	struct buf key = {0};

	if (!str_has(node_key(node), '~'))
		return node_key(node);
	segment_decode(&key, node_key(node));
	return arena_take(arena, &key);
}
