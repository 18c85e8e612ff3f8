/*
 * Without its own hash and the lengths of its sequences, the stamp of an unchanged row leaves the
 * part that stands for the number of documents, which is the same in all of them. That of a changed
 * row leaves an arbitrary number.
 */
#include "query/pending.h"

#include "model/row_sink.h"
#include "model/tree_stamps.h"
#include "row/stamp.h"

enum { NO_REMAINDER = STAMP_COUNT };

struct pending_search {
	node_list *doubtful;
	VEC(uint32_t) remainders; /* one for each of those */
	uint32_t usual;           /* the remainder of unchanged rows, once it is known */
	uint32_t likely;          /* what that is if this document is the last */
	struct buf path;
};

static void judge_row(struct pending_search *search, struct node *node, uint32_t context)
{
	struct row row = node_row(node);
	size_t count = search->remainders.count;
	uint32_t remainder = NO_REMAINDER;

	row.path = path_of(&search->path);
	if (row.line) {
		remainder = (stamp_context_in(&row) + STAMP_COUNT - context) % STAMP_COUNT;
		if (search->usual == NO_REMAINDER &&
		    (remainder == search->likely ||
		     (count && remainder == search->remainders.at[count - 1])))
			search->usual = remainder;
		if (remainder == search->usual)
			return;
	}
	VEC_PUSH(*search->doubtful, node);
	VEC_PUSH(search->remainders, remainder);
}

static void visit(struct pending_search *search, struct node *node, uint32_t context)
{
	size_t length = search->path.len;

	if (node_has_row(node) && (node->stamp || !node->line))
		judge_row(search, node, context);
	context = stamp_context_below(node, context);
	FOR_CHILDREN (child, node) {
		path_push(&search->path, node_key(child));
		visit(search, child, context);
		search->path.len = length;
	}
}

void pending_find(const struct tree *tree, node_list *pending)
{
	struct pending_search search = {pending, .usual = NO_REMAINDER,
					.likely = stamp_context_of_stream((size_t)tree->doc + 1)};

	pending->count = 0;
	visit(&search, tree->root, 0);
	pending->count = 0;
	for (size_t i = 0; i < search.remainders.count; i++)
		if (search.remainders.at[i] == NO_REMAINDER ||
		    search.remainders.at[i] != search.usual)
			pending->at[pending->count++] = pending->at[i];
	free(search.remainders.at);
	buf_free(&search.path);
}
