#include "query/negated_paths.h"

#include "query/prefilter.h"

/* Walks a selector and the tests in it, with the steps that lead from the root to where it is. */
struct path_collector {
	negated_paths *paths;
	const struct selector *owner;
	bool takes_absence;
	struct selector prefix;
};

static void add_steps(struct selector *to, const struct selector *from)
{
	for (size_t i = 0; i < from->steps.count; i++)
		VEC_PUSH(to->steps, from->steps.at[i]);
}

static void add_path(struct path_collector *collector, const struct selector_test *test)
{
	struct selector path = {0};

	add_steps(&path, &collector->prefix);
	add_steps(&path, &test->path);
	VEC_PUSH(*collector->paths, (struct negated_path){test, collector->owner, path});
}

static void collect_in_path(struct path_collector *collector, const struct selector *selector);

static bool asks_for_absence(const struct selector_test *test)
{
	return test->predicate.kind == COMPARE_NOTHING;
}

static void collect_in_tests(struct path_collector *collector, const struct selector_test *test)
{
	for (; test; test = test->next) {
		if (test->negated && (collector->takes_absence || !asks_for_absence(test)))
			add_path(collector, test);
		collect_in_path(collector, &test->path);
	}
}

static void collect_in_path(struct path_collector *collector, const struct selector *selector)
{
	size_t outer = collector->prefix.steps.count;

	for (size_t i = 0; i < selector->steps.count; i++) {
		const struct selector_step *step = &selector->steps.at[i];

		VEC_PUSH(collector->prefix.steps,
			 step->test ? (struct selector_step){STEP_GLOB, STR("*")} : *step);
		collect_in_tests(collector, step->test);
	}
	collector->prefix.steps.count = outer;
}

void negated_paths_add(negated_paths *paths, const struct selector *selector, bool takes_absence)
{
	struct path_collector collector = {paths, selector, takes_absence};

	collect_in_path(&collector, selector);
	free(collector.prefix.steps.at);
}

void negated_paths_add_operand(negated_paths *paths, const struct selector *owner,
			       const struct selector *operand)
{
	struct path_collector collector = {paths, owner, true};

	VEC_PUSH(collector.prefix.steps, (struct selector_step){STEP_ANY_DEPTH, STR("**")});
	collect_in_path(&collector, operand);
	free(collector.prefix.steps.at);
}

void negated_paths_add_tests(negated_paths *paths, const test_list *tests, bool takes_absence)
{
	struct path_collector collector = {paths, NULL, takes_absence};

	for (size_t i = 0; i < tests->count; i++)
		collect_in_tests(&collector, &tests->at[i]);
	free(collector.prefix.steps.at);
}

bool negated_paths_may_be_in(const negated_paths *paths, struct str text)
{
	for (size_t i = 0; i < paths->count; i++) {
		const struct selector *path = &paths->at[i].path;

		if (!paths->at[i].exists && prefilter_may_match(text, path, path->steps.count))
			return true;
	}
	return false;
}

/* Whether the test's own path fails at a key without quotes, beside one that is one slip away. */
static bool has_lookalike(const struct negated_path *path, const struct tree *tree)
{
	size_t first = path->path.steps.count - path->test->path.steps.count;
	struct nearest_path near = {0};
	bool is_alike;

	nearest_path_offer(&near, tree, &path->path);
	is_alike = near.path.len && near.distance <= 1 && near.steps >= first &&
		   path->path.steps.at[near.steps].kind == STEP_KEY;
	buf_free(&near.path);
	return is_alike;
}

/* A test that cannot be decided is reported when the command itself meets it. */
void negated_paths_search(negated_paths *paths, const struct tree *tree)
{
	struct error ignored = {0};
	node_list found = {0};

	for (size_t i = 0; i < paths->count; i++) {
		const struct selector *path = &paths->at[i].path;

		if (paths->at[i].exists)
			continue;
		match_selector(tree, path, path->steps.count, &found, &ignored);
		if (found.count)
			paths->at[i].exists = true;
		else if (!negated_path_seems_misspelt(&paths->at[i]) &&
			 has_lookalike(&paths->at[i], tree))
			paths->at[i].has_lookalike = true;
		error_free(&ignored);
	}
	free(found.at);
}

void negated_paths_find_nearest(negated_paths *paths, const struct tree *tree)
{
	for (size_t i = 0; i < paths->count; i++)
		if (!paths->at[i].exists)
			nearest_path_offer(&paths->at[i].near, tree, &paths->at[i].path);
}

bool negated_path_seems_misspelt(const struct negated_path *path)
{
	return !path->exists && (path->has_lookalike || !asks_for_absence(path->test));
}

const struct negated_path *negated_paths_missing(const negated_paths *paths)
{
	for (size_t i = 0; i < paths->count; i++)
		if (negated_path_seems_misspelt(&paths->at[i]))
			return &paths->at[i];
	return NULL;
}

void negated_path_describe(struct buf *message, const struct negated_path *path)
{
	struct str pattern = path->owner ? path->owner->text : path->test->text;

	buf_printf(message, "%s'%.*s' matches nothing: the path '%.*s' exists nowhere",
		   path->owner ? "" : "--where ", STR_ARG(pattern), STR_ARG(path->test->path.text));
	nearest_path_add_hint(&path->near, message);
	if (asks_for_absence(path->test))
		buf_add_cstr(message, "; if it is spelt right, put the key in double quotes");
}

void negated_paths_free(negated_paths *paths)
{
	for (size_t i = 0; i < paths->count; i++) {
		free(paths->at[i].path.steps.at);
		buf_free(&paths->at[i].near.path);
	}
	free(paths->at);
}
