#include "query/row_selection.h"

#include "row/path.h"

/* The steps up to the last test are matched in the tree, and the rest against each row's path. */
struct tested_pattern {
	const struct selector *selector;
	size_t tested_steps;
	struct str rest;
	struct table paths; /* that the tested steps match in the current document */
};

void selection_init(struct selection *selection, const selector_list *selectors,
		    const test_list *where)
{
	*selection = (struct selection){.where = where, .passes = true};
	for (size_t i = 0; i < selectors->count; i++) {
		const struct selector *selector = &selectors->at[i];
		size_t steps = selector_tested_steps(selector);

		if (steps)
			VEC_PUSH(selection->tested,
				 (struct tested_pattern){selector, steps,
							 selector_text_from(selector, steps)});
		else
			VEC_PUSH(selection->plain, selector->text);
	}
}

static bool find_paths(struct selection *selection, struct tested_pattern *pattern,
		       const struct tree *tree, struct error *error)
{
	pattern->paths = (struct table){0};
	if (!match_selector(tree, pattern->selector, pattern->tested_steps, &selection->found,
			    error))
		return false;
	for (size_t i = 0; i < selection->found.count; i++) {
		selection->path.len = 0;
		node_add_path(&selection->path, selection->found.at[i]);
		table_intern(&pattern->paths, &selection->arena, buf_str(&selection->path),
			     sizeof(struct str));
	}
	return true;
}

bool selection_enter(struct selection *selection, const struct tree *tree, struct error *error)
{
	arena_reset(&selection->arena);
	selection->passes = match_tests(tree, selection->where, error);
	for (size_t i = 0; i < selection->tested.count && selection->passes; i++)
		selection->passes = find_paths(selection, &selection->tested.at[i], tree, error);
	return !error_is_set(error);
}

bool selection_is_empty(const struct selection *selection)
{
	for (size_t i = 0; i < selection->tested.count && selection->passes; i++)
		if (selection->tested.at[i].paths.count)
			return false;
	return !selection->passes || selection->plain.count == 0;
}

static bool covers(const struct tested_pattern *pattern, struct str path)
{
	struct str segment;

	for (struct str rest = path; pattern->paths.count && path_next(&rest, &segment);)
		if (table_find(&pattern->paths, str_between(path.ptr, rest.ptr)) &&
		    pattern_covers(pattern->rest, rest))
			return true;
	return false;
}

bool selection_has(const struct selection *selection, struct str path)
{
	if (!selection->passes)
		return false;
	for (size_t i = 0; i < selection->tested.count; i++)
		if (covers(&selection->tested.at[i], path))
			return true;
	return patterns_cover(&selection->plain, path);
}

void selection_free(struct selection *selection)
{
	free(selection->plain.at);
	free(selection->tested.at);
	free(selection->found.at);
	arena_free(&selection->arena);
	buf_free(&selection->path);
}
