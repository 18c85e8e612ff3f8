#include "query/destination.h"

#include "base/limits.h"
#include "row/path.h"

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
	       !(count > 1 && steps[count - 2].kind == STEP_ANY_DEPTH))
		count--;
	return count;
}

/* What a stray slash, an open bracket or quote, a[0].b or a wish to append would add as a key. */
static bool is_likely_slip(struct str step)
{
	return step.len == 0 || char_in(step.ptr[0], "[\"") || str_equal(step, PATH_APPEND) ||
	       (str_contains(step, STR("].")) && segment_unmarked(step).len == step.len);
}

static void add_quoted_key(struct buf *out, struct str segment)
{
	struct buf key = {0};

	segment_decode(&key, segment);
	for (size_t i = 0; i < key.len; i++) {
		if (char_in(key.ptr[i], "\"\\"))
			buf_add_char(out, '\\');
		buf_add_char(out, key.ptr[i]);
	}
	buf_free(&key);
}

/* In /labels/example.org/name, the last slash is most likely part of the key. */
static bool refuse_split_key(struct place_finder *finder, const struct node *node,
			     const struct selector_step *step)
{
	struct buf first = {0};
	struct buf second = {0};

	add_quoted_key(&first, step[0].text);
	add_quoted_key(&second, step[1].text);
	match_refuse(finder->tree, node, finder->error,
		     ": '%.*s' is missing; write \"%.*s/%.*s\" for one key, or \"%.*s\"/%.*s for a "
		     "key in a new mapping",
		     STR_ARG(step->text), STR_ARG(buf_str(&first)), STR_ARG(buf_str(&second)),
		     STR_ARG(buf_str(&first)), STR_ARG(step[1].text));
	buf_free(&first);
	buf_free(&second);
	return false;
}

/* As in /dependencies/@types/node, or where the mapping has a key with the text of both steps. */
static bool is_split_key(const struct place_finder *finder, const struct node *node,
			 const struct selector_step *step)
{
	struct buf joined = {0};
	bool exists;

	if (step + 1 == finder->selector->steps.at + finder->selector->steps.count ||
	    (step[1].kind == STEP_KEY && segment_is_index(step[1].text)))
		return false;
	/* A mark or an escaped slash shows that the key has been spelled out with care. */
	if (segment_unmarked(step->text).len < step->text.len ||
	    str_contains(step->text, STR("~1")))
		return false;
	if (str_has(step->text, '.') || str_starts(step->text, STR("@")))
		return true;
	buf_printf(&joined, "%.*s~1%.*s", STR_ARG(step[0].text), STR_ARG(step[1].text));
	exists = finder->missing.len == 1 && node_find(node, buf_str(&joined));
	buf_free(&joined);
	return exists;
}

/* A new key image.tag beside a mapping named image is Helm's way to write image/tag. */
static bool check_dots(struct place_finder *finder, const struct node *node,
		       const struct selector_step *step)
{
	struct str rest = step->text;
	struct str first = str_cut(&rest, '.');
	const struct node *namesake = finder->missing.len == 1 ? node_find(node, first) : NULL;

	if (first.len == step->text.len || segment_unmarked(first).len < first.len)
		return true;
	return !namesake || namesake->type != TYPE_MAP ||
	       match_refuse(
		       finder->tree, node, finder->error,
		       ": '%.*s' is missing; write \"%.*s\" for one key, or %.*s/%.*s for a key "
		       "in %.*s",
		       STR_ARG(step->text), STR_ARG(step->text), STR_ARG(first), STR_ARG(rest),
		       STR_ARG(first));
}

/* In a mapping that exists, digits are a key, and are marked as the last key there is. */
static bool add_missing_step(struct place_finder *finder, const struct node *node,
			     const struct selector_step *step)
{
	const struct node *last = node_last(node);
	struct str text = step->text;
	bool is_in_mapping = finder->missing.len == 0 && node->type == TYPE_MAP;

	buf_add_char(&finder->missing, '/');
	if (step->kind == STEP_QUOTED)
		buf_add(&finder->missing, segment_is_index(text) ? STR("~:") : STR_NONE);
	else if (segment_is_index(text) && is_in_mapping)
		buf_add(&finder->missing,
			last && segment_is_typed(node_key(last)) ? STR("~=") : STR("~:"));
	else if (segment_is_insertion(text))
		return match_refuse(finder->tree, node, finder->error, ": %.*s is no key",
				    STR_ARG(text));
	else if (is_likely_slip(text) || (segment_is_index(text) && !str_is(text, "0")) ||
		 (step->kind == STEP_FROM_END && !is_in_mapping))
		return match_refuse(finder->tree, node, finder->error,
				    ": '%.*s' is missing; to add it as a key, write ~:%.*s",
				    STR_ARG(text), STR_ARG(text));
	else if (is_split_key(finder, node, step))
		return refuse_split_key(finder, node, step);
	else if (!check_dots(finder, node, step))
		return false;
	buf_add(&finder->missing, segment_is_index(text) ? text : segment_canonical(text));
	return true;
}

static bool add_place(struct place_finder *finder, struct node *node, size_t step)
{
	const struct selector *selector = finder->selector;

	if (node_depth(node) + selector->steps.count - step > LIMIT_DEPTH)
		return FAIL(finder->error, finder->tree->file, node->line, LIMIT_DEPTH_MESSAGE);
	for (finder->missing.len = 0; step < selector->steps.count; step++)
		if (!add_missing_step(finder, node, &selector->steps.at[step]))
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
	bool is_item =
		segment_is_index(key) || finder->selector->steps.at[step].kind == STEP_FROM_END;

	if (can_take_key(node))
		return add_place(finder, node, step);
	if (step == finder->needed || (node->type == TYPE_SEQ && is_item))
		return true;
	return match_refuse(
		finder->tree, node, finder->error, " is a %s, and cannot take the key '%.*s'%s",
		node->type == TYPE_SEQ ? "sequence" : "scalar", STR_ARG(key),
		node->type == TYPE_SEQ && (str_equal(key, PATH_APPEND) || str_is(key, "[]"))
			? "; append adds an item"
			: "");
}

static bool follow(struct place_finder *finder, struct node *node, size_t index)
{
	const struct selector_step *step;
	node_list children = {0};
	struct node *literal;
	bool ok;

	if (index == finder->selector->steps.count)
		return add_place(finder, node, index);
	step = &finder->selector->steps.at[index];
	literal = match_literal(step, node);
	if (literal)
		return follow(finder, literal, index + step->segment_steps);
	ok = match_steps(finder->tree, node, step, 1, &children, finder->error) &&
	     (children.count || add_missing(finder, node, index));
	for (size_t i = 0; ok && i < children.count; i++)
		ok = follow(finder, children.at[i], index + 1);
	free(children.at);
	return ok;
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
