#include "query/match.h"

#include "base/limits.h"
#include "model/source_to_tree.h"
#include "query/match_path.h"
#include "query/prune.h"
#include "row/path.h"

/* Up to this many children, comparing each costs less than looking up a key's spellings. */
enum { FEW_CHILDREN = 16 };

struct tree_search {
	struct str file;
	struct error *error;
	struct table results; /* of struct remembered_result */
	struct arena arena;

	/* For finding all matches. */
	const struct selector_step *steps;
	size_t count;
	node_list *found;
	VEC(struct step_move) moves; /* a stack, with those of each node on the way down */
};

/* The children of one node that a step leads to. */
struct step_move {
	const struct selector_step *step;
	const struct selector_step *next; /* the step that follows at such a child */
	bool tries_all;
	struct node *only; /* otherwise the one child, or NULL */
};

/* With gaps that a filter has left, the indexes count. Items that an edit has added have none. */
static struct node *item_from_end(const struct node *sequence, struct str digits)
{
	size_t count = node_count(sequence);
	struct node *item = node_first(sequence);
	char index[20];
	uint32_t back;

	if (!str_to_u32(digits, &back) || back == 1)
		return str_is(digits, "1") ? node_last(sequence) : NULL;
	if (node_length(sequence) > count && back <= node_length(sequence))
		return node_find(
			sequence,
			str_between(index, put_number(index, node_length(sequence) - back)));
	for (size_t i = back; i < count; i++)
		item = node_next(item);
	return back <= count ? item : NULL;
}

/* A step that goes through all the children anyway need not have them indexed. */
struct node *match_literal(const struct selector_step *step, const struct node *parent)
{
	if (!step->literal.len || parent->type != TYPE_MAP)
		return NULL;
	if (step_is_plain(step))
		return node_find_unmarked(parent, step->literal);
	FOR_CHILDREN (child, parent)
		if (str_equal(node_key(child), step->literal))
			return child;
	return NULL;
}

/* Only text that could be a number, a boolean or null has a mark in a path. */
static bool has_one_spelling(const struct selector_step *step, const struct node *parent)
{
	if (parent->type == TYPE_SEQ)
		return step->kind == STEP_KEY && segment_is_index(step->text);
	return scalar_core_type(segment_unmarked(step->text)) == TYPE_STR &&
	       !segment_is_typed(step->text);
}

/* False if the step names two children, as 200 does with the keys 200 and '200'. */
static bool look_up(const struct selector_step *step, const struct node *parent,
		    struct node **child)
{
	static const char *const marks[] = {"", "~=", "~:"};
	struct buf segment = {0};
	size_t count = 0;

	if (has_one_spelling(step, parent)) {
		*child = node_find(parent, parent->type == TYPE_SEQ ? step->text
								    : segment_unmarked(step->text));
		return true;
	}
	for (size_t i = 0; i < COUNT_OF(marks) && parent->type == TYPE_MAP; i++) {
		struct node *found;

		buf_set(&segment, str_from(marks[i]));
		buf_add(&segment, segment_unmarked(step->text));
		found = match_segment(step, buf_str(&segment))
				? node_find(parent, buf_str(&segment))
				: NULL;
		count += found != NULL;
		*child = found ? found : *child;
	}
	buf_free(&segment);
	return parent->type == TYPE_MAP && count < 2;
}

/* `end` is past the last step that is being matched. */
static inline struct step_move plan_move(const struct selector_step *step,
					 const struct selector_step *end, const struct node *parent)
{
	struct step_move move = {step, step + (step->kind != STEP_ANY_DEPTH)};

	if (!node_first(parent))
		return move;
	if (step->segment_steps <= (size_t)(end - step))
		move.only = match_literal(step, parent);
	if (move.only)
		move.next = step + step->segment_steps;
	else if (step->kind == STEP_FROM_END && parent->type == TYPE_SEQ)
		move.only = item_from_end(parent, str_skip(step->text, 1));
	else
		move.tries_all = !step_is_plain(step) || node_count(parent) <= FEW_CHILDREN ||
				 !look_up(step, parent, &move.only);
	return move;
}

static bool passes(struct tree_search *search, const struct selector_test *test, struct node *node);

static bool leads_to(struct tree_search *search, const struct step_move *move, struct node *child)
{
	if (!move->tries_all)
		return child == move->only;
	if (move->step->kind == STEP_TEST)
		return passes(search, move->step->test, child);
	return move->step->kind == STEP_ANY_DEPTH || match_segment(move->step, node_key(child));
}

static bool satisfies(struct tree_search *search, const struct selector_test *test,
		      const struct node *node)
{
	if (predicate_holds(&test->predicate, node, search->error))
		return true;
	if (!error_is_set(search->error))
		return false;
	buf_set(&search->error->file, search->file);
	search->error->line = node->line;
	return true;
}

static bool finds(struct tree_search *search, const struct selector_test *test, size_t index,
		  struct node *node);

static bool finds_by_move(struct tree_search *search, const struct selector_test *test,
			  size_t index, struct node *node)
{
	const struct selector_step *steps = test->path.steps.at;
	struct step_move move = plan_move(steps + index, steps + test->path.steps.count, node);
	size_t next = (size_t)(move.next - steps);

	if (next == index && finds(search, test, index + 1, node))
		return true;
	if (!move.tries_all)
		return move.only && finds(search, test, next, move.only);
	FOR_CHILDREN (child, node)
		if ((leads_to(search, &move, child) && finds(search, test, next, child)) ||
		    error_is_set(search->error))
			return true;
	return false;
}

struct remembered_result {
	struct str key;
	bool is_found;
};

/*
 * Whether the test's path, from this step on, leads from the node to a value that satisfies the
 * test. True too after an error, to end the search. A ** below another is asked about a node once
 * for each of its ancestors, so its answers are remembered.
 */
static bool finds(struct tree_search *search, const struct selector_test *test, size_t index,
		  struct node *node)
{
	const void *key[2] = {node};
	const struct selector_step *step;
	struct remembered_result *result;
	size_t known = search->results.count;

	if (index == test->path.steps.count)
		return satisfies(search, test, node);
	key[1] = step = &test->path.steps.at[index];
	if (step->kind != STEP_ANY_DEPTH || !step->follows_any_depth || !node_first(node))
		return finds_by_move(search, test, index, node);
	result = table_intern(&search->results, &search->arena, STR_OF_BYTES(key), sizeof(*result));
	if (search->results.count > known)
		result->is_found = finds_by_move(search, test, index, node);
	return result->is_found;
}

static bool passes(struct tree_search *search, const struct selector_test *test, struct node *node)
{
	if (node->is_deferred &&
	    prune_surely_fails(node->deferred->conversion->source, node->deferred->item, test))
		return false;
	for (; test; test = test->next)
		if (finds(search, test, 0, node) == test->negated || error_is_set(search->error))
			return false;
	return true;
}

/*
 * Which steps may come next at a node; the one past the last means that the node matches. Several
 * can after a **. Following them all at once visits each node once, whatever the pattern.
 */
struct next_steps {
	bool has[LIMIT_DEPTH + 1];
};

static void visit(struct tree_search *search, struct node *node, struct next_steps *next);

/* The parent's moves are on the stack from `first` on. */
static void visit_child(struct tree_search *search, size_t first, struct node *child)
{
	struct next_steps below;
	bool any = false;

	memset(below.has, false, search->count + 1);
	for (size_t i = first; i < search->moves.count; i++)
		if (leads_to(search, &search->moves.at[i], child))
			any = below.has[search->moves.at[i].next - search->steps] = true;
	if (any)
		visit(search, child, &below);
}

static void visit(struct tree_search *search, struct node *node, struct next_steps *next)
{
	size_t first = search->moves.count;

	for (size_t i = 0; i < search->count; i++) {
		struct step_move move;

		if (!next->has[i])
			continue;
		move = plan_move(search->steps + i, search->steps + search->count, node);
		next->has[i + 1] |= move.next == move.step;
		if (move.tries_all || move.only)
			VEC_PUSH(search->moves, move);
	}
	if (next->has[search->count])
		VEC_PUSH(*search->found, node);
	if (search->moves.count == first + 1 && !search->moves.at[first].tries_all)
		visit_child(search, first, search->moves.at[first].only);
	else if (search->moves.count > first)
		for (struct node *child = node_first(node); child && !error_is_set(search->error);
		     child = node_next(child))
			visit_child(search, first, child);
	search->moves.count = first;
}

bool match_steps(const struct tree *tree, struct node *start, const struct selector_step *steps,
		 size_t count, node_list *found, struct error *error)
{
	struct tree_search search = {tree->file, error, .steps = steps, count, found};

	found->count = 0;
	visit(&search, start, &(struct next_steps){{true}});
	free(search.moves.at);
	arena_free(&search.arena);
	return !error_is_set(error);
}

bool match_selector(const struct tree *tree, const struct selector *selector, size_t steps,
		    node_list *found, struct error *error)
{
	return match_steps(tree, tree->root, selector->steps.at, steps, found, error);
}

static void list_in_order(const struct table *matched, struct node *node, node_list *found)
{
	if (table_find_address(matched, node))
		VEC_PUSH(*found, node);
	FOR_CHILDREN (child, found->count < matched->count ? node : NULL)
		list_in_order(matched, child, found);
}

bool match_selectors(const struct tree *tree, const selector_list *selectors, node_list *found,
		     struct error *error)
{
	const struct selector *selector = selectors->at;
	struct table matched = {0};
	struct arena arena = {0};

	if (selectors->count == 1)
		return match_selector(tree, selector, selector->steps.count, found, error);
	for (; selector < selectors->at + selectors->count &&
	       match_selector(tree, selector, selector->steps.count, found, error);
	     selector++)
		for (size_t i = 0; i < found->count; i++)
			table_intern_address(&matched, &arena, found->at[i], sizeof(struct str));
	found->count = 0;
	list_in_order(&matched, tree->root, found);
	arena_free(&arena);
	return !error_is_set(error);
}

bool match_tests(const struct tree *tree, const test_list *tests, struct error *error)
{
	struct tree_search search = {tree->file, error};
	bool ok = true;

	for (size_t i = 0; ok && i < tests->count; i++)
		ok = passes(&search, &tests->at[i], tree->root);
	arena_free(&search.arena);
	return ok;
}

bool match_refuse(const struct tree *tree, const struct node *node, struct error *error,
		  const char *format, ...)
{
	struct buf path = {0};
	va_list args;

	node_add_path(&path, node);
	error_format(error, tree->file, node->line, "%.*s", STR_ARG(path_of(&path)));
	va_start(args, format);
	buf_vprintf(&error->message, format, args);
	va_end(args);
	buf_free(&path);
	return false;
}
