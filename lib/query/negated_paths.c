#include "query/negated_paths.h"

#include "query/prefilter.h"

/* Walks a selector and the tests in it, with the steps that lead from the root to where it is. */
struct path_collector {
	negated_paths *paths;
	const struct selector *owner;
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

static void collect_in_tests(struct path_collector *collector, const struct selector_test *test)
{
	for (; test; test = test->next) {
		if (test->negated && test->predicate.kind != COMPARE_NOTHING)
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

void negated_paths_add(negated_paths *paths, const struct selector *selector)
{
	struct path_collector collector = {paths, selector};

	collect_in_path(&collector, selector);
	free(collector.prefix.steps.at);
}

void negated_paths_add_tests(negated_paths *paths, const test_list *tests)
{
	struct path_collector collector = {paths};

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

const struct negated_path *negated_paths_missing(const negated_paths *paths)
{
	for (size_t i = 0; i < paths->count; i++)
		if (!paths->at[i].exists)
			return &paths->at[i];
	return NULL;
}

void negated_path_describe(struct buf *message, const struct negated_path *path)
{
	struct str pattern = path->owner ? path->owner->text : path->test->text;

	buf_printf(message, "%s'%.*s' matches nothing: the path '%.*s' exists nowhere",
		   path->owner ? "" : "--where ", STR_ARG(pattern), STR_ARG(path->test->path.text));
	nearest_path_add_hint(&path->near, message);
}

void negated_paths_free(negated_paths *paths)
{
	for (size_t i = 0; i < paths->count; i++) {
		free(paths->at[i].path.steps.at);
		buf_free(&paths->at[i].near.path);
	}
	free(paths->at);
}
