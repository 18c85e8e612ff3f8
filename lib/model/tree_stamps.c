#include "model/tree_stamps.h"

#include "model/row_sink.h"
#include "row/path.h"
#include "row/stamp.h"

/* How many nodes a search for a context or an identity looks at. */
enum { MOST_VISITS = 32 };

/* How many items on either side of a new one its stamp shows. */
enum { NEIGHBOURS = 4 };

/* Rows on line 0 were made by a filter, and the file does not hold them. */
static bool has_row_from_file(const struct node *node)
{
	return node->line && stamp_content(node->stamp) && node_has_row(node);
}

/* Contexts */

/* What the node adds to its own context for its children. */
static uint32_t context_below(const struct node *node, uint32_t context)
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

static uint32_t context_if_whole(const struct node *parent, size_t documents)
{
	return context_below(parent, stamp_context_of_node(parent, documents));
}

/* The search for the context that the rows below one sequence, or one root, have in common. */
struct context_search {
	size_t documents; /* a guess */
	uint32_t guess;   /* the context if that is right and no item is hidden */
	uint32_t seen[MOST_VISITS];
	size_t seen_count, visits;
	struct buf path;
};

static struct row row_with_path(const struct node *node, struct buf *path)
{
	struct row row = node_row(node);

	path->len = 0;
	node_add_path(path, node);
	row.path = path_of(path);
	return row;
}

/* An edited row's context is arbitrary, so it counts only if the guess or another row agrees. */
static bool find_context_in_row(struct context_search *search, const struct node *node,
				bool is_nested, uint32_t *context)
{
	struct row row = row_with_path(node, &search->path);

	*context = row_context(&row);
	if (*context == stamp_context_of_node(node, search->documents)) {
		*context = search->guess;
		return true;
	}
	for (size_t i = 0; i < search->seen_count && !is_nested; i++)
		if (search->seen[i] == *context)
			return true;
	if (!is_nested)
		search->seen[search->seen_count++] = *context;
	return false;
}

/* `is_nested`: the node's own context is not the wanted one, as a sequence lies in between. */
static bool find_context(struct context_search *search, const struct node *node, bool is_nested,
			 uint32_t *context)
{
	bool is_start = search->visits++ == 0;

	if (!node_first(node))
		return has_row_from_file(node) &&
		       find_context_in_row(search, node, is_nested || is_start, context);
	is_nested |= !is_start && node->type == TYPE_SEQ;
	FOR_CHILDREN (child, node) {
		if (search->visits == MOST_VISITS)
			break;
		if (find_context(search, child, is_nested, context))
			return true;
	}
	return false;
}

/* If the rows do not show the whole context, the result holds just a sequence's own length. */
static uint32_t context_of_children(const struct tree *tree, const struct node *parent)
{
	struct context_search search = {.documents = (size_t)tree->doc + 1};
	const struct node *start = parent;
	uint32_t context;

	while (start->parent && start->type != TYPE_SEQ)
		start = start->parent;
	search.guess = context_if_whole(start, search.documents);
	if (!find_context(&search, start, false, &context))
		context = context_below(parent, 0);
	buf_free(&search.path);
	return context;
}

/* How many more documents or items than the rows show a context is tried for. */
enum { MOST_HIDDEN = 2048 };

struct end_search {
	uint32_t excess[MOST_VISITS]; /* of each row's context over that of a file with no more */
	size_t count;
};

static uint32_t subtract(uint32_t context, uint32_t part)
{
	return (context + STAMP_COUNT - part) % STAMP_COUNT;
}

static void find_excess(struct end_search *search, const struct node *node, size_t documents)
{
	struct buf path = {0};
	struct row row = node_row(node);

	FOR_CHILDREN (child, node) {
		if (search->count == MOST_VISITS)
			return;
		find_excess(search, child, documents);
	}
	if (node_first(node) || !has_row_from_file(node))
		return;
	node_add_path(&path, node);
	row.path = path_of(&path);
	search->excess[search->count++] =
		subtract(row_context(&row), stamp_context_of_node(node, documents));
	buf_free(&path);
}

/* An edited row has an arbitrary context, so one that fits or that the next shares is preferred. */
static uint32_t choose_excess(const struct end_search *search)
{
	for (size_t i = 0; i < search->count; i++)
		if (search->excess[i] == 0 ||
		    (i + 1 < search->count && search->excess[i] == search->excess[i + 1]))
			return search->excess[i];
	return search->count ? search->excess[search->count - 1] : 0;
}

static bool is_multiple(uint32_t excess, uint32_t step)
{
	for (uint64_t count = 0; count < MOST_HIDDEN; count++)
		if (excess == count * step % STAMP_COUNT)
			return true;
	return false;
}

/*
 * A context is a sum, to which each later document and each hidden item adds the same. Rows outside
 * all sequences show the documents' share.
 */
enum sequence_end stamps_show_end(const struct tree *tree, const struct node *sequence)
{
	size_t documents = (size_t)tree->doc + 1;
	struct context_search stream = {documents, stamp_context_of_stream(documents)};
	size_t depth = node_depth(sequence);
	const struct node *root = node_root(sequence);
	struct end_search search = {0};
	uint32_t context = stream.guess;
	uint32_t excess;
	bool knows_documents;

	knows_documents = root->type == TYPE_MAP && find_context(&stream, root, false, &context);
	buf_free(&stream.path);
	find_excess(&search, sequence, documents);
	excess = choose_excess(&search);
	if (knows_documents && excess)
		excess = subtract(excess, subtract(context, stream.guess));
	if (excess == 0 || (!knows_documents && is_multiple(excess, stamp_context_of_stream(1))))
		return END_IS_SHOWN;
	return is_multiple(excess, subtract(stamp_context_of_items(0, depth, 1),
					    stamp_context_of_items(0, depth, 0)))
		       ? END_IS_HIDDEN
		       : END_IS_UNKNOWN;
}

/* How many later documents, or later items of one sequence, stamp_shows_edit reckons with. */
enum { MOST_UNSEEN = 256 };

/* Whether the node's row would have the context if one sequence above it had more items. */
static bool fits_longer_sequence(const struct node *node, size_t documents, size_t most_unseen,
				 uint32_t context)
{
	uint32_t seen = stamp_context_of_node(node, documents);

	for (size_t depth = node_depth(node); (node = node->parent); depth--) {
		uint32_t others = (seen + STAMP_COUNT - context_below(node, 0)) % STAMP_COUNT;

		for (size_t unseen = 1; node->type == TYPE_SEQ && unseen < most_unseen; unseen++)
			if (stamp_context_of_items(others, depth - 1, node_length(node) + unseen) ==
			    context)
				return true;
	}
	return false;
}

/* The same for a file that is longer than its tree shows. Each guess may also fit by chance. */
static bool could_have_context(const struct tree *tree, const struct node *node, uint32_t context)
{
	for (size_t unseen = 0; unseen < MOST_UNSEEN; unseen++) {
		size_t documents = tree->doc + 1 + unseen;

		if (stamp_context_of_node(node, documents) == context ||
		    fits_longer_sequence(node, documents, MOST_UNSEEN / (unseen + 1), context))
			return true;
	}
	return false;
}

bool stamp_shows_edit(const struct tree *tree, const struct node *node)
{
	struct buf path = {0};
	struct row row = row_with_path(node, &path);
	uint32_t context = has_row_from_file(node) ? row_context(&row) : 0;

	buf_free(&path);
	return has_row_from_file(node) &&
	       !(node->parent && context == context_of_children(tree, node->parent)) &&
	       !could_have_context(tree, node, context);
}

/* Identities */

static bool is_item(const struct node *node)
{
	return node->parent && node->parent->type == TYPE_SEQ;
}

/*
 * A node that has this one's identity: one from a source, or a row that lies in no further item.
 * A null does not serve, as it may stand in for such an item.
 */
static const struct node *find_same_identity(const struct node *node, size_t *visits)
{
	if (node->line && node->stamp && node->type != TYPE_NULL)
		return node;
	FOR_CHILDREN (child, node) {
		const struct node *found = NULL;

		if (++*visits > MOST_VISITS)
			break;
		if (!is_item(child) || !node_is_collection(child))
			found = find_same_identity(child, visits);
		if (found)
			return found;
	}
	return NULL;
}

/* Failing the node's own identity, that of the first item in it serves, which depends on it. */
static uint32_t identity_for(const struct node *node)
{
	const struct node *found = NULL;

	for (const struct node *at = node; at && !found; at = is_item(at) ? NULL : at->parent)
		found = find_same_identity(at, &(size_t){0});
	while (!found && node_first(node))
		node = node_first(node);
	return stamp_identity(found ? found->stamp : node->stamp);
}

static bool leads_to_identity(const struct node *node, uint32_t identity)
{
	if (stamp_identity(node->stamp) == identity)
		return true;
	FOR_CHILDREN (child, node) {
		if (leads_to_identity(child, identity))
			return true;
		if (is_item(child))
			break;
	}
	return false;
}

bool stamp_fits_identity(uint32_t stamp, const struct node *node)
{
	bool is_in_no_item = node->parent
				     ? !stamp_identity(node->stamp) && !is_item(node)
				     : !stamp_identity(node->stamp) && node_is_collection(node);

	return !stamp_identity(stamp) || is_in_no_item ||
	       leads_to_identity(node, stamp_identity(stamp));
}

/* Nodes */

static uint64_t term_for(uint32_t content)
{
	return content ? hash_finish(hash_number(1, content)) : 0;
}

/* A collection's is made from its children's, so that of a del row serves as well as the child. */
static uint32_t content_of(const struct node *node)
{
	uint32_t own = has_row_from_file(node) ? stamp_content(node->stamp) : 0;
	uint64_t sum = term_for(own);

	if (!node_first(node))
		return own;
	FOR_CHILDREN (child, node)
		sum += term_for(content_of(child));
	return sum ? stamp_add(hash_finish(sum), false, 0) : 0;
}

uint32_t stamp_of_node(const struct node *node)
{
	uint32_t content;

	if (!node_first(node))
		return node_row(node).stamp;
	content = content_of(node);
	return content ? content | identity_for(node) : 0;
}

/* Additions */

/* What tells an item from its siblings, or 0 if the tree does not show that. */
static uint32_t mark_of_item(const struct node *item)
{
	const struct node *found = item ? find_same_identity(item, &(size_t){0}) : NULL;

	if (!found)
		return 0;
	return node_is_collection(item) ? stamp_identity(found->stamp) : stamp_content(item->stamp);
}

/*
 * What the items around a new one add to its context: the one that it goes before, or else the
 * last, and `reach` more on either side. 0 if the tree does not show them all.
 */
static uint32_t context_of_neighbours(const struct node *parent, struct str segment, uint32_t reach)
{
	uint32_t length = parent->type == TYPE_SEQ ? node_length(parent) : 0;
	struct position place;
	uint64_t hash = 0;

	if (length == 0)
		return 0;
	if (!position_parse(segment, &place) || place.index >= length)
		place.index = length - 1;
	for (uint32_t at = place.index > reach ? place.index - reach : 0;
	     at < length && at <= (uint64_t)place.index + reach; at++) {
		char key[POSITION_ROOM];
		uint32_t mark = mark_of_item(node_find(
			parent, str_between(key, position_put(key, (struct position){at}))));

		if (!mark)
			return 0;
		hash = hash_number(hash, mark);
	}
	return stamp_even_part(hash_finish(hash));
}

static uint32_t content_for_gap(const struct node *parent, struct str segment, uint32_t context)
{
	struct buf path = {0};
	uint32_t content;

	node_add_path(&path, parent);
	path_push(&path, segment_canonical(segment));
	content = stamp_of_missing(buf_str(&path), context);
	buf_free(&path);
	return content;
}

static uint32_t stamp_for_gap(const struct node *parent, struct str segment, uint32_t context)
{
	uint32_t neighbours = context_of_neighbours(parent, segment, NEIGHBOURS);

	if (!neighbours)
		neighbours = context_of_neighbours(parent, segment, 0);
	return content_for_gap(parent, segment, context + neighbours) | identity_for(parent);
}

/* The stamp's maker may have seen all the neighbours, the nearest one, or none. */
static bool fits_gap(uint32_t stamp, const struct node *parent, struct str segment,
		     uint32_t context)
{
	uint32_t rest =
		(stamp_content(stamp) + STAMP_COUNT - content_for_gap(parent, segment, context)) %
		STAMP_COUNT;

	return rest == 0 || rest == context_of_neighbours(parent, segment, NEIGHBOURS) ||
	       rest == context_of_neighbours(parent, segment, 0);
}

bool stamp_fits_addition(uint32_t stamp, const struct node *parent, struct str segment,
			 size_t documents)
{
	return fits_gap(stamp, parent, segment, context_if_whole(parent, documents)) ||
	       fits_gap(stamp, parent, segment, context_below(parent, 0));
}

static bool holds_rows_from_file(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (holds_rows_from_file(child))
			return true;
	return node->line && node_has_row(node);
}

/* Whether the stamp says that the file has the node's parent, and lacks the node. */
static bool shows_gap_at(const struct tree *tree, const struct node *node, uint32_t stamp)
{
	return stamp_fits_addition(stamp, node->parent, node_key(node), (size_t)tree->doc + 1) ||
	       fits_gap(stamp, node->parent, node_key(node),
			context_of_children(tree, node->parent));
}

uint32_t stamp_if_new(const struct tree *tree, const struct node *node)
{
	const struct node *leaf = node;

	if (!node->parent || holds_rows_from_file(node))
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

uint32_t stamp_for_missing_item(const struct tree *tree, const struct node *sequence,
				struct str segment, size_t documents)
{
	uint32_t context = context_of_children(tree, sequence);

	if (context != context_if_whole(sequence, documents))
		context = context_below(sequence, 0);
	return stamp_for_gap(sequence, segment, context);
}

/*
 * Items that were paired without a name may differ in fields that a filter has hidden. And if two
 * with one identity traded places, a second run of the rows would move them back.
 */
static bool may_move_by_identity(const struct node *item, uint32_t identity)
{
	if (!node_has_text(node_get(item, "name")) || node_count(item->parent) > MOST_VISITS)
		return false;
	FOR_CHILDREN (sibling, item->parent)
		if (sibling != item && mark_of_item(sibling) == identity)
			return false;
	return true;
}

uint32_t stamp_for_move_or_comment(const struct tree *tree, const struct node *node, enum type type)
{
	uint32_t identity = is_item(node) && node_first(node) ? mark_of_item(node) : 0;

	if (!identity || (type == TYPE_BEFORE && !may_move_by_identity(node, identity)))
		return stamp_of_node(node);
	return content_for_gap(node->parent, node_key(node),
			       context_of_children(tree, node->parent)) |
	       identity;
}

uint32_t stamp_for_new_document(size_t documents)
{
	return stamp_of_missing(PATH_ROOT, stamp_context_of_stream(documents));
}

/* Whole trees */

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
	node->stamp =
		stamp_identity(node->stamp) | (node_has_row(node) ? row_stamp(&row, context) : 0);
	context = context_below(node, context);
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
