#include "query/match.h"

#include "base/limits.h"
#include "row/path.h"
#include "row/path_pattern.h"

struct tree_search {
	const struct selector_step *steps;
	size_t count;
	const struct selector_test
		*test;    /* if set, the first node that satisfies it ends the search */
	node_list *found; /* otherwise all matches go here */
	struct str file;
	struct error *error;
};

/*
 * Which steps may come next at a node; the one past the last means that the node matches. Several
 * can after a **. Following them all at once visits each node once, whatever the pattern.
 */
struct next_steps {
	bool has[LIMIT_DEPTH + 1];
};

static void add_next(const struct tree_search *search, struct next_steps *next, size_t step)
{
	next->has[step] = true;
	while (step < search->count && step_is_any_depth(&search->steps[step]))
		next->has[++step] = true;
}

static bool passes(const struct selector_test *test, struct node *node, struct str file,
		   struct error *error);

/* Sets the steps that may come next at the child. False if there are none. */
static bool advance(const struct tree_search *search, const struct next_steps *next,
		    struct node *child, struct next_steps *below)
{
	bool any = false;

	memset(below->has, false, search->count + 1);
	for (size_t i = 0; i < search->count; i++) {
		const struct selector_step *step = &search->steps[i];

		if (!next->has[i] ||
		    !(step->test ? passes(step->test, child, search->file, search->error)
				 : pattern_matches_segment(step->text, node_key(child))))
			continue;
		add_next(search, below, step_is_any_depth(step) ? i : i + 1);
		any = true;
	}
	return any;
}

static bool satisfies(const struct tree_search *search, const struct node *node)
{
	const struct selector_test *test = search->test;
	enum regex_result result;

	if (test->kind == TEST_EXISTS || node_is_collection(node))
		return test->kind == TEST_EXISTS;
	if (test->kind == TEST_EQUALS)
		return str_equal(node_value(node), test->value);
	result = regex_search(test->regex, node_value(node), search->error);
	if (result == REGEX_TROUBLE) {
		buf_set(&search->error->file, search->file);
		search->error->line = node->line;
	}
	return result != REGEX_NO_MATCH;
}

/* True ends the search. */
static bool visit(const struct tree_search *search, struct node *node,
		  const struct next_steps *next)
{
	struct next_steps below;

	if (next->has[search->count] && !search->test)
		VEC_PUSH(*search->found, node);
	else if (next->has[search->count] && satisfies(search, node))
		return true;
	if (!memchr(next->has, true, search->count))
		return false;
	FOR_CHILDREN (child, node)
		if ((advance(search, next, child, &below) && visit(search, child, &below)) ||
		    error_is_set(search->error))
			return true;
	return false;
}

static bool start_at(const struct tree_search *search, struct node *node)
{
	struct next_steps next;

	memset(next.has, false, search->count + 1);
	add_next(search, &next, 0);
	return visit(search, node, &next);
}

static bool passes(const struct selector_test *test, struct node *node, struct str file,
		   struct error *error)
{
	struct tree_search search = {
		test->path.steps.at, test->path.steps.count, test, NULL, file, error};

	return start_at(&search, node) != test->negated && !error_is_set(error);
}

bool match_selector(const struct tree *tree, const struct selector *selector, size_t steps,
		    node_list *found, struct error *error)
{
	found->count = 0;
	start_at(&(struct tree_search){selector->steps.at, steps, NULL, found, tree->file, error},
		 tree->root);
	return !error_is_set(error);
}

bool match_tests(const struct tree *tree, const test_list *tests, struct error *error)
{
	for (size_t i = 0; i < tests->count; i++)
		if (!passes(&tests->at[i], tree->root, tree->file, error))
			return false;
	return true;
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
