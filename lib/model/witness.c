#include "model/witness.h"

#include "model/sink.h"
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

uint32_t witness_node(const struct node *node)
{
	uint64_t sum = 0;

	if (!node_first(node))
		return node->stamp;
	add_stamps(node, &sum);
	return sum ? stamp_add(hash_finish(sum), false, 0) : 0;
}

static size_t depth_of(const struct node *node)
{
	size_t depth = 0;

	while ((node = node->parent))
		depth++;
	return depth;
}

/* By the last index, which still holds if a filter has dropped earlier items. */
static size_t length_seen(const struct node *sequence)
{
	struct position last;

	if (node_last(sequence) && position_parse(node_key(node_last(sequence)), &last))
		return (size_t)last.index + (last.rank == 0);
	return node_count(sequence);
}

uint32_t witness_context_below(const struct node *node, uint32_t context)
{
	return node->type == TYPE_SEQ
		       ? stamp_context_of_items(context, depth_of(node), length_seen(node))
		       : context;
}

uint32_t witness_context(const struct node *node, size_t documents)
{
	uint32_t context = stamp_context_of_stream(documents);

	for (size_t depth = depth_of(node); (node = node->parent); depth--)
		if (node->type == TYPE_SEQ)
			context = stamp_context_of_items(context, depth - 1, length_seen(node));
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
	if (*context == witness_context(node, poll->documents)) {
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
	poll.guess = witness_context_below(scope, witness_context(scope, poll.documents));
	if (!hear(&poll, scope, false, &context))
		context = witness_context_below(parent, 0);
	buf_free(&poll.path);
	return context;
}

uint32_t witness_missing(const struct tree *tree, const struct node *parent, struct str segment)
{
	struct buf path = {0};
	uint32_t stamp;

	node_add_path(&path, parent);
	path_push(&path, segment_canonical(segment));
	stamp = stamp_of_missing(buf_str(&path), context_of_children(tree, parent));
	buf_free(&path);
	return stamp;
}

uint32_t witness_new_document(size_t documents)
{
	return stamp_of_missing(PATH_ROOT, stamp_context_of_stream(documents));
}

void witness_mark_new(struct node *node, uint32_t stamp)
{
	node->line = 0;
	node->stamp = stamp;
	FOR_CHILDREN (child, node)
		witness_mark_new(child, stamp);
}

static void stamp_below(struct node *node, struct buf *path, uint32_t context)
{
	size_t length = path->len;
	struct row row = node_row(node);

	row.path = path_of(path);
	node->stamp = node_has_row(node) ? stamp_of_row(&row, context) : 0;
	context = witness_context_below(node, context);
	FOR_CHILDREN (child, node) {
		path_push(path, node_key(child));
		stamp_below(child, path, context);
		path->len = length;
	}
}

void witness_stamp(struct node *node, size_t documents)
{
	struct buf path = {0};

	node_add_path(&path, node);
	stamp_below(node, &path, witness_context(node, documents));
	buf_free(&path);
}
