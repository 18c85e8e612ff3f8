#include "model/unflatten.h"

#include "base/hash.h"
#include "base/mem.h"
#include "row/path.h"

bool tree_refuse_contradiction(const struct node *node, const struct row *row, struct error *error)
{
	struct buf path = {0};

	node_add_path(&path, node);
	error_format(error, row->file, row->line, "%.*s: rows disagree: another makes %.*s ",
		     STR_ARG(row->path), STR_ARG(path_of(&path)));
	if (node_is_collection(node))
		buf_printf(&error->message, "a %s%.*s", type_name(node->type).ptr,
			   STR_ARG(node_tag(node)));
	else
		buf_printf(&error->message, "the %s%.*s '%.*s'", type_name(node->type).ptr,
			   STR_ARG(node_tag(node)), STR_ARG(node_value(node)));
	buf_free(&path);
	return false;
}

static bool is_undecided(const struct node *node)
{
	const struct node *first = node_first(node);

	return !node->is_stated &&
	       (!first || (!node_next(first) && str_equal(node_key(first), PATH_APPEND)));
}

static bool holds_data(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (holds_data(child))
			return true;
	return node->is_stated;
}

/* Whether its kind is still open. What only del rows have named gives way to data. */
static bool gives_way(struct arena *arena, struct node *node)
{
	if (node_first(node) && !holds_data(node))
		node_set(arena, node, TYPE_NULL, STR_NONE, STR_NONE);
	return is_undecided(node);
}

/* The key "-" that a mapping seemed to have turns out to be an item. */
static void decide(struct arena *arena, struct node *node, enum type type)
{
	struct node *appended = node_first(node);

	node_set(arena, node, type, STR_NONE, STR_NONE);
	if (appended)
		node_set_children(arena, node, &appended, 1);
}

/* Makes the node the kind of collection that can hold the segment, if nothing speaks against it. */
static bool can_hold(struct arena *arena, struct node *node, struct str segment)
{
	bool is_item = segment_is_item(segment) ||
		       (node->type == TYPE_SEQ && str_equal(segment, PATH_APPEND));
	enum type needed = is_item ? TYPE_SEQ : TYPE_MAP;

	if (node->type != needed && gives_way(arena, node))
		decide(arena, node, needed);
	return node->type == needed;
}

static struct node *new_node(struct unflattener *unflattener, struct str segment, uint32_t line)
{
	const struct node **recent =
		&unflattener->namesakes[hash_text(0, segment) % COUNT_OF(unflattener->namesakes)];
	struct node *node;

	if (*recent && str_equal(node_key(*recent), segment))
		return node_new_namesake(unflattener->arena, *recent, line);
	*recent = node = node_new(unflattener->arena, segment, line);
	return node;
}

static void note_order(struct node *sequence, struct str segment)
{
	const struct node *last = node_last(sequence);

	if (last && segment_compare_items(node_key(last), segment) > 0)
		for (struct node *at = sequence; at && !at->holds_disorder; at = at->parent)
			at->holds_disorder = true;
}

static struct node *descend(struct unflattener *unflattener, struct node *parent,
			    struct str segment, const struct row *row, bool is_last)
{
	bool is_sequence = parent->type == TYPE_SEQ;
	bool appends = is_sequence && is_last && str_equal(segment, PATH_APPEND);
	struct node *child = appends ? NULL : node_find(parent, segment);

	if (child)
		return child;
	if (is_sequence) {
		note_order(parent, segment);
		unflattener->tree->is_restructured |=
			segment.ptr[0] == '-' || segment_is_insertion(segment);
	}
	unflattener->tree->has_additions |= !row->line && row->stamp;
	child = new_node(unflattener, segment, row->line);
	node_append(unflattener->arena, parent, child);
	return child;
}

static bool state(struct arena *arena, struct node *node, const struct row *row)
{
	if (node->is_stated)
		return node_holds(node, row->type, row->tag, row->value);
	if (node_first(node) && node->type != row->type) {
		if (!gives_way(arena, node) || (node_first(node) && row->type != TYPE_SEQ))
			return false;
		decide(arena, node, row->type);
	}
	node_assign(arena, node, row);
	node->line = row->line;
	node->is_stated = true;
	return true;
}

/* The nearest ancestor that the path shares with the latest row. *path is left with the rest. */
static struct node *common_ancestor(struct unflattener *unflattener, struct str *path)
{
	struct str known = buf_str(&unflattener->path);
	size_t shared = str_common_prefix(known, *path);
	struct node *node = unflattener->parent;

	while (known.len && !(known.len <= shared && str_at(*path, known.len) == '/')) {
		known = path_parent(known);
		node = node->parent;
	}
	unflattener->path.len = known.len;
	*path = str_skip(*path, known.len);
	return node;
}

/* The node at the row's path, or else NULL, with *obstacle set to the one that is in the way. */
static inline struct node *make_path(struct unflattener *unflattener, struct tree *tree,
				     const struct row *row, struct node **obstacle)
{
	struct str rest = row->path;
	struct str segment;
	struct node *node;

	if (!tree->root || tree != unflattener->tree) {
		tree->root =
			tree->root ? tree->root : node_new(unflattener->arena, STR_NONE, row->line);
		unflattener->tree = tree;
		unflattener->parent = tree->root;
		unflattener->path.len = 0;
	}
	for (node = common_ancestor(unflattener, &rest); path_next(&rest, &segment);) {
		if (!can_hold(unflattener->arena, node, segment_canonical(segment))) {
			unflattener->tree = NULL;
			*obstacle = node;
			return NULL;
		}
		unflattener->parent = node;
		node = descend(unflattener, node, segment_canonical(segment), row, rest.len == 0);
		if (rest.len)
			path_push(&unflattener->path, segment);
	}
	if (!node->parent)
		unflattener->parent = node;
	return *obstacle = node;
}

struct node *unflatten_row(struct unflattener *unflattener, struct tree *tree,
			   const struct row *row, struct error *error)
{
	struct node *obstacle;
	struct node *node = make_path(unflattener, tree, row, &obstacle);

	if (node && state(unflattener->arena, node, row))
		return node;
	tree_refuse_contradiction(obstacle, row, error);
	return NULL;
}

void unflatten_removal(struct unflattener *unflattener, struct tree *tree, const struct row *row)
{
	struct node *obstacle;

	make_path(unflattener, tree, row, &obstacle);
}

static void order_below(struct arena *arena, struct node *node)
{
	if (!node->holds_disorder)
		return;
	node->holds_disorder = false;
	if (node->type == TYPE_SEQ)
		node_order_items(arena, node);
	FOR_CHILDREN (child, node)
		order_below(arena, child);
}

void unflatten_finish(struct unflattener *unflattener, struct tree *tree)
{
	order_below(unflattener->arena, tree->root);
}

void unflatten_forget(struct unflattener *unflattener)
{
	unflattener->tree = NULL;
	memset(unflattener->namesakes, 0, sizeof(unflattener->namesakes));
}

void unflatten_free(struct unflattener *unflattener)
{
	buf_free(&unflattener->path);
}
