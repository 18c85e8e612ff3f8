#include "model/tree_stamps.h"

#include "model/row_sink.h"
#include "row/path.h"
#include "row/stamp.h"

/* How many nodes are looked at for rows that show a context. */
enum { MOST_VISITS = 32 };

/* Rows on line 0 were made by a filter, and the file does not hold them. */
static void add_stamps(const struct node *node, uint64_t *sum)
{
	if (node->stamp && node->line && node_has_row(node))
		*sum += hash_finish(hash_number(1, node->stamp));
	FOR_CHILDREN (child, node)
		add_stamps(child, sum);
}

uint32_t stamp_of_node(const struct node *node)
{
	uint64_t sum = 0;

	if (!node_first(node))
		return node->stamp;
	add_stamps(node, &sum);
	return sum ? stamp_add(hash_finish(sum), false, 0) : 0;
}

uint32_t stamp_context_below(const struct node *node, uint32_t context)
{
	return node->type == TYPE_SEQ
		       ? stamp_context_of_items(context, node_depth(node), node_length(node))
		       : context;
}

uint32_t stamp_context_of_node(const struct node *node, size_t documents)
{
	uint32_t context = stamp_context_of_stream(documents);

	for (size_t depth = node_depth(node); (node = node->parent); depth--)
		if (node->type == TYPE_SEQ)
			context = stamp_context_of_items(context, depth - 1, node_length(node));
	return context;
}

/* The search for the context that the rows below one sequence, or one root, have in common. */
struct poll {
	size_t documents; /* a guess */
	uint32_t guess;   /* the context if that is right and no item is hidden */
	uint32_t seen[MOST_VISITS];
	size_t seen_count, visits;
	struct buf path;
};

/* An edited row shows an arbitrary context, so one counts only if something else agrees. */
static bool hear_row(struct poll *poll, const struct node *node, bool is_nested, uint32_t *context)
{
	struct row row = node_row(node);

	poll->path.len = 0;
	node_add_path(&poll->path, node);
	row.path = path_of(&poll->path);
	*context = stamp_context_in(&row);
	if (*context == stamp_context_of_node(node, poll->documents)) {
		*context = poll->guess;
		return true;
	}
	for (size_t i = 0; i < poll->seen_count && !is_nested; i++)
		if (poll->seen[i] == *context)
			return true;
	if (!is_nested)
		poll->seen[poll->seen_count++] = *context;
	return false;
}

/* `is_nested`: the node's own context is not the wanted one, as a sequence lies in between. */
static bool hear(struct poll *poll, const struct node *node, bool is_nested, uint32_t *context)
{
	bool is_scope = poll->visits++ == 0;

	if (!node_first(node))
		return node->stamp && node->line &&
		       hear_row(poll, node, is_nested || is_scope, context);
	is_nested |= !is_scope && node->type == TYPE_SEQ;
	FOR_CHILDREN (child, node) {
		if (poll->visits == MOST_VISITS)
			break;
		if (hear(poll, child, is_nested, context))
			return true;
	}
	return false;
}

/* Failing the whole context, a sequence's own length still keeps an insertion from repeating. */
static uint32_t context_of_children(const struct tree *tree, const struct node *parent)
{
	struct poll poll = {.documents = (size_t)tree->doc + 1};
	const struct node *scope = parent;
	uint32_t context;

	while (scope->parent && scope->type != TYPE_SEQ)
		scope = scope->parent;
	poll.guess = stamp_context_below(scope, stamp_context_of_node(scope, poll.documents));
	if (!hear(&poll, scope, false, &context))
		context = stamp_context_below(parent, 0);
	buf_free(&poll.path);
	return context;
}

static uint32_t stamp_for_gap(const struct node *parent, struct str segment, uint32_t context)
{
	struct buf path = {0};
	uint32_t stamp;

	node_add_path(&path, parent);
	path_push(&path, segment_canonical(segment));
	stamp = stamp_of_missing(buf_str(&path), context);
	buf_free(&path);
	return stamp;
}

static bool has_rows_from_file(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (has_rows_from_file(child))
			return true;
	return node->line && node_has_row(node);
}

/* Whether the stamp says that the file has the node's parent, and lacks the node. */
static bool shows_gap_at(const struct tree *tree, const struct node *node, uint32_t stamp)
{
	const struct node *parent = node->parent;
	uint32_t contexts[] = {
		context_of_children(tree, parent),
		stamp_context_below(parent, 0),
		stamp_context_below(parent, stamp_context_of_node(parent, (size_t)tree->doc + 1)),
	};

	for (size_t i = 0; i < COUNT_OF(contexts); i++)
		if (stamp == stamp_for_gap(parent, node_key(node), contexts[i]))
			return true;
	return false;
}

/* If an earlier filter has added or replaced the node, the stamp of its rows; else 0. */
static uint32_t stamp_if_new(const struct tree *tree, const struct node *node)
{
	const struct node *leaf = node;

	if (!node->parent || has_rows_from_file(node))
		return 0;
	while (node_first(leaf))
		leaf = node_first(leaf);
	for (const struct node *below = leaf; below != node; below = below->parent)
		if (shows_gap_at(tree, below, leaf->stamp))
			return 0;
	return leaf->stamp;
}

uint32_t stamp_for_addition(const struct tree *tree, const struct node *parent, struct str segment)
{
	uint32_t stamp = stamp_if_new(tree, parent);

	return stamp ? stamp : stamp_for_gap(parent, segment, context_of_children(tree, parent));
}

uint32_t stamp_for_new_document(size_t documents)
{
	return stamp_of_missing(PATH_ROOT, stamp_context_of_stream(documents));
}

void stamp_tree_as_new(struct node *node, uint32_t stamp)
{
	node->line = 0;
	node->stamp = stamp;
	FOR_CHILDREN (child, node)
		stamp_tree_as_new(child, stamp);
}

static void stamp_below(struct node *node, struct buf *path, uint32_t context)
{
	size_t length = path->len;
	struct row row = node_row(node);

	row.path = path_of(path);
	node->stamp = node_has_row(node) ? stamp_of_row(&row, context) : 0;
	context = stamp_context_below(node, context);
	FOR_CHILDREN (child, node) {
		path_push(path, node_key(child));
		stamp_below(child, path, context);
		path->len = length;
	}
}

void stamp_tree(struct node *node, size_t documents)
{
	struct buf path = {0};

	node_add_path(&path, node);
	stamp_below(node, &path, stamp_context_of_node(node, documents));
	buf_free(&path);
}
