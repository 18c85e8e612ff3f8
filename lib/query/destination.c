#include "query/destination.h"

#include "base/limits.h"
#include "format/toml/word.h"
#include "model/scalar.h"
#include "row/path.h"
#include "row/path_pattern.h"

struct place_finder {
	const struct tree *tree;
	const struct selector *selector;
	size_t needed;
	struct arena *arena;
	place_list *places;
	struct buf missing;
	struct error *error;
};

size_t places_needed_steps(const struct selector *selector)
{
	const struct selector_step *steps = selector->steps.at;
	size_t count = selector->steps.count;

	while (count && step_is_plain(&steps[count - 1]) &&
	       !(count > 1 && step_is_any_depth(&steps[count - 2])))
		count--;
	return count;
}

/* What a stray slash, a test that is not closed, or a wish to append would add as a key. */
static bool is_likely_slip(struct str step)
{
	return step.len == 0 || step.ptr[0] == '[' || str_equal(step, PATH_APPEND);
}

/* In a mapping that exists, digits are a key, and are marked as the last key there is. */
static bool add_missing_step(struct place_finder *finder, const struct node *node, struct str step)
{
	const struct node *last = node_last(node);

	buf_add_char(&finder->missing, '/');
	if (segment_is_index(step) && finder->missing.len == 1 && node->type == TYPE_MAP)
		buf_add(&finder->missing,
			last && segment_is_typed(node_key(last)) ? STR("~=") : STR("~:"));
	else if (segment_is_insertion(step))
		return match_refuse(finder->tree, node, finder->error, ": %.*s is no key",
				    STR_ARG(step));
	else if (is_likely_slip(step) || (segment_is_index(step) && !str_is(step, "0")))
		return match_refuse(finder->tree, node, finder->error,
				    ": '%.*s' is missing; to add it as a key, write ~:%.*s",
				    STR_ARG(step), STR_ARG(step));
	buf_add(&finder->missing, segment_is_index(step) ? step : segment_canonical(step));
	return true;
}

static bool add_place(struct place_finder *finder, struct node *node, size_t step)
{
	const struct selector *selector = finder->selector;

	if (node_depth(node) + selector->steps.count - step > LIMIT_DEPTH)
		return FAIL(finder->error, finder->tree->file, node->line, LIMIT_DEPTH_MESSAGE);
	for (finder->missing.len = 0; step < selector->steps.count; step++)
		if (!add_missing_step(finder, node, selector->steps.at[step].text))
			return false;
	VEC_PUSH(*finder->places,
		 (struct value_place){node, arena_copy(finder->arena, buf_str(&finder->missing))});
	return true;
}

/* A stream's empty documents stay empty. A file without any document has a null on line 0. */
static bool can_take_key(const struct node *node)
{
	return node->type == TYPE_MAP || (node->type == TYPE_NULL && (node->parent || !node->line));
}

/* A star or a test may well match what has no keys, and so may the root. That is no match. */
static bool add_missing(struct place_finder *finder, struct node *node, size_t step)
{
	struct str key = finder->selector->steps.at[step].text;

	if (can_take_key(node))
		return add_place(finder, node, step);
	if (step == finder->needed || (node->type == TYPE_SEQ && segment_is_index(key)))
		return true;
	return match_refuse(finder->tree, node, finder->error,
			    " is a %s, and cannot take the key '%.*s'",
			    node->type == TYPE_SEQ ? "sequence" : "scalar", STR_ARG(key));
}

static bool follow(struct place_finder *finder, struct node *node, size_t step)
{
	bool exists = false;

	if (step == finder->selector->steps.count)
		return add_place(finder, node, step);
	FOR_CHILDREN (child, node) {
		if (!pattern_matches_segment(finder->selector->steps.at[step].text,
					     node_key(child)))
			continue;
		if (!follow(finder, child, step + 1))
			return false;
		exists = true;
	}
	return exists || add_missing(finder, node, step);
}

bool places_find(const struct tree *tree, const struct selector *selector, struct arena *arena,
		 place_list *places, struct error *error)
{
	struct place_finder finder = {tree,  selector, places_needed_steps(selector),
				      arena, places,   .error = error};
	node_list found = {0};
	bool ok = match_selector(tree, selector, finder.needed, &found, error);

	places->count = 0;
	for (size_t i = 0; ok && i < found.count; i++)
		ok = follow(&finder, found.at[i], finder.needed);
	free(found.at);
	buf_free(&finder.missing);
	return ok;
}

struct node *value_below(struct arena *arena, struct str path, struct node *value)
{
	for (; path.len; path = path_parent(path)) {
		struct node *parent = node_new(arena, STR_NONE, 0);
		struct str segment = path_last(path);

		node_set(arena, parent, segment_is_index(segment) ? TYPE_SEQ : TYPE_MAP, STR_NONE,
			 STR_NONE);
		node_set_key(arena, value, segment);
		node_append(arena, parent, value);
		value = parent;
	}
	return value;
}

static enum type type_of_text(struct str text, const struct node *old)
{
	if (old && (old->type == TYPE_STR || (text.len && str_equal(text, node_value(old))) ||
		    (old->type == TYPE_DATE && toml_is_date(text))))
		return old->type;
	return text.len && scalar_is_unambiguous(text) ? scalar_plain_type(text) : TYPE_STR;
}

struct node *value_from_text(struct arena *arena, struct str text, const struct node *old)
{
	struct node *value = node_new(arena, STR_NONE, 0);

	node_set(arena, value, type_of_text(text, old),
		 old && !node_is_collection(old) ? node_tag(old) : STR_NONE, text);
	return value;
}
