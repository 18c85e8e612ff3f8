#include "query/row_selection.h"

#include "model/result_tree.h"
#include "row/path.h"

/* The steps up to the last test are matched in the tree, and the rest against each row's path. */
struct tested_pattern {
	size_t steps;
	struct table paths; /* that those steps match in the current document */
};

void selection_start(struct selection *selection)
{
	const selector_list *selectors = selection->selectors;

	selection->tested = mem_zeroed(selectors->count, sizeof(*selection->tested));
	selection->needs_tree = selection->where->count > 0;
	selection->passes = true;
	for (size_t i = 0; i < selectors->count; i++) {
		const struct selector *selector = &selectors->at[i];

		selection->tested[i].steps = selector_tested_steps(selector);
		selection->needs_tree |= selection->tested[i].steps > 0;
		for (size_t k = selection->tested[i].steps; k < selector->steps.count; k++)
			if (selector->steps.at[k].literal.len)
				VEC_PUSH(selection->literals, selector->steps.at[k].literal);
	}
	selection->may_have_literals = selection->literals.count > 0;
}

static bool find_paths(struct selection *selection, size_t index, const struct tree *tree,
		       struct error *error)
{
	struct tested_pattern *pattern = &selection->tested[index];

	pattern->paths = (struct table){0};
	if (!pattern->steps)
		return true;
	if (!match_selector(tree, &selection->selectors->at[index], pattern->steps,
			    &selection->found, error))
		return false;
	for (size_t i = 0; i < selection->found.count; i++) {
		selection->path.len = 0;
		node_add_path(&selection->path, result_tree_origin(tree, selection->found.at[i]));
		table_intern(&pattern->paths, &selection->arena, buf_str(&selection->path),
			     sizeof(struct str));
	}
	return true;
}

bool selection_enter(struct selection *selection, const struct tree *tree, struct error *error)
{
	arena_reset(&selection->arena);
	selection->passes = match_tests(tree, selection->where, error);
	for (size_t i = 0; i < selection->selectors->count && selection->passes; i++)
		selection->passes = find_paths(selection, i, tree, error);
	return !error_is_set(error);
}

bool selection_may_match(const struct selection *selection, size_t selector)
{
	const struct tested_pattern *pattern = &selection->tested[selector];

	return selection->passes && (!pattern->steps || pattern->paths.count);
}

bool selection_is_empty(const struct selection *selection)
{
	for (size_t i = 0; i < selection->selectors->count; i++)
		if (selection_may_match(selection, i))
			return false;
	return !selection->invert;
}

static bool has_scalar(const struct source *source, uint32_t root, struct str text)
{
	for (uint32_t at = root, end = source_next(source, root); at < end; at++) {
		const struct item *item = &source->items.at[at];

		if (item->size == text.len && !(item->flags & ITEM_ALIAS) &&
		    str_equal(source_text(source, item), text))
			return true;
	}
	return false;
}

void selection_preview(struct selection *selection, const struct source *source, uint32_t doc)
{
	selection->may_have_literals = false;
	for (size_t i = 0; i < selection->literals.count && source->docs.count; i++) {
		selection->path.len = 0;
		segment_decode(&selection->path, selection->literals.at[i]);
		selection->may_have_literals |=
			has_scalar(source, source->docs.at[doc].root, buf_str(&selection->path));
	}
}

static bool covers(const struct selection *selection, size_t index, struct str path)
{
	const struct selector *selector = &selection->selectors->at[index];
	const struct tested_pattern *pattern = &selection->tested[index];
	struct str segment;

	if (!pattern->steps)
		return match_path_from(selector, 0, path, 0, &selection->known);
	for (struct str rest = path; pattern->paths.count && path_next(&rest, &segment);)
		if (table_find(&pattern->paths, str_between(path.ptr, rest.ptr)) &&
		    match_path_from(selector, pattern->steps, path, path.len - rest.len,
				    &selection->known))
			return true;
	return false;
}

static bool selects(const struct selection *selection, struct str path)
{
	for (size_t i = 0; i < selection->selectors->count && selection->passes; i++)
		if (covers(selection, i, path))
			return !selection->invert;
	return selection->invert;
}

/* A key that turns up later can only take matches away, so a row without one need not wait. */
static void add_waiting(struct selection *selection, const struct row *row)
{
	if (row->doc != selection->waiting_doc ||
	    !str_equal(row->file, buf_str(&selection->waiting_file))) {
		selection_flush(selection);
		selection->waiting_doc = row->doc;
		buf_set(&selection->waiting_file, row->file);
	}
	for (size_t i = 0; i < selection->literals.count; i++)
		literal_keys_note(&selection->known, selection->literals.at[i], row->path);
	if (selection->invert || selects(selection, row->path))
		row_add(&selection->waiting, row);
}

void selection_add(void *context, const struct row *row)
{
	struct selection *selection = context;

	if (selection->may_have_literals)
		add_waiting(selection, row);
	else if (selects(selection, row->path))
		selection->handle(selection->context, row);
}

void selection_add_untested(struct selection *selection, const struct row *row)
{
	if ((selection->where->count == 0 && match_path(selection->selectors, row->path)) !=
	    selection->invert)
		selection->handle(selection->context, row);
}

void selection_flush(struct selection *selection)
{
	bool is_decided = !selection->invert && selection->known.parents.count == 0;
	struct buf scratch = {0};
	struct error error = {0};
	struct row row;

	for (struct str rest = buf_str(&selection->waiting);
	     rest.len && row_parse(&row, str_cut(&rest, '\n'), &scratch, &error);)
		if (is_decided || selects(selection, row.path))
			selection->handle(selection->context, &row);
	selection->waiting.len = 0;
	if (selection->known.parents.count)
		literal_keys_clear(&selection->known);
	buf_free(&scratch);
	error_free(&error);
}

void selection_free(struct selection *selection)
{
	free(selection->tested);
	free(selection->found.at);
	free(selection->literals.at);
	arena_free(&selection->arena);
	arena_free(&selection->known.arena);
	buf_free(&selection->path);
	buf_free(&selection->waiting);
	buf_free(&selection->waiting_file);
}
