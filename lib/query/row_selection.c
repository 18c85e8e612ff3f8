#include "query/row_selection.h"

#include "model/result_tree.h"
#include "row/path.h"

/* The steps up to the last test are matched in the tree, and the rest against each row's path. */
struct tested_pattern {
	size_t steps;
	/* The paths that they match in the current document, or NULL. A match has a line. */
	struct node *paths;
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

static struct node *add_path(struct arena *arena, struct tested_pattern *pattern,
			     const struct node *node)
{
	struct node *parent;

	if (!pattern->paths)
		pattern->paths = node_new(arena, STR_NONE, 0);
	if (!node->parent)
		return pattern->paths;
	parent = add_path(arena, pattern, node->parent);
	node_set(arena, parent, TYPE_MAP, STR_NONE, STR_NONE);
	return node_ensure(arena, parent, node_key(node));
}

static bool find_paths(struct selection *selection, size_t index, const struct tree *tree,
		       struct error *error)
{
	struct tested_pattern *pattern = &selection->tested[index];

	pattern->paths = NULL;
	if (!pattern->steps)
		return true;
	if (!match_selector(tree, &selection->selectors->at[index], pattern->steps,
			    &selection->found, error))
		return false;
	for (size_t i = 0; i < selection->found.count; i++)
		add_path(&selection->arena, pattern,
			 result_tree_origin(tree, selection->found.at[i]))
			->line = 1;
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

	return selection->passes && (!pattern->steps || pattern->paths);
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
	const struct node *node = pattern->paths;
	struct str segment;

	if (!pattern->steps)
		return match_path_from(selector, 0, path, 0, &selection->known);
	for (struct str rest = path; node && path_next(&rest, &segment);)
		if ((node = node_find(node, segment)) && node->line &&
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
		stored_row_add(&selection->waiting, &selection->waiting_paths, row);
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
	struct joined_path joined = {0};
	const struct path_piece *start;
	struct row row;

	for (struct str rest = buf_str(&selection->waiting);
	     rest.len && row_parse(&row, stored_row_take(&rest, &start), &scratch, &error);) {
		row.path = stored_path_join((struct stored_path){start, row.path}, &joined);
		row.raw = start ? STR_NONE : row.raw;
		if (is_decided || selects(selection, row.path))
			selection->handle(selection->context, &row);
	}
	path_pieces_free(&selection->waiting_paths);
	buf_free(&joined.text);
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
	path_pieces_free(&selection->waiting_paths);
}
