#include "query/nearest_path.h"

#include "base/nearest_word.h"
#include "row/path.h"

/* True if the node's path is the new best. */
static bool keep(struct nearest_path *near, const struct node *node, size_t steps, size_t distance)
{
	if (near->path.len &&
	    (steps != near->steps ? steps < near->steps : distance >= near->distance))
		return false;
	near->steps = steps;
	near->distance = distance;
	near->path.len = 0;
	node_add_path(&near->path, node);
	return true;
}

static size_t distance_of(struct str word, struct str candidate)
{
	struct nearest nearest = {.word = word};

	nearest_offer(&nearest, candidate);
	return nearest.best.len ? nearest.distance : SIZE_MAX;
}

/* Shows a near value as the test that would find it. */
static void offer_values(struct nearest_path *near, struct node *child,
			 const struct selector_test *test, size_t steps)
{
	struct error ignored = {0};
	node_list values = {0};

	match_selector(&(struct tree){.file = STR_NONE, .root = child}, &test->path,
		       test->path.steps.count, &values, &ignored);
	for (size_t i = 0; i < values.count; i++) {
		struct str value = node_value(values.at[i]);
		size_t distance = distance_of(test->predicate.text, value);

		if (distance < SIZE_MAX && !str_equal(value, test->predicate.text) &&
		    keep(near, child->parent, steps, distance))
			buf_printf(&near->path, "/[%.*s=%.*s]", STR_ARG(test->path.text),
				   STR_ARG(value));
	}
	free(values.at);
	error_free(&ignored);
}

/* Whether the key goes on with a slash and the next step, as in /labels/example.org/team. */
static bool spans_two_steps(struct str key, const struct selector_step *step)
{
	struct str rest = str_skip(key, str_starts(key, step->text) ? step->text.len : key.len);

	return str_starts(rest, STR("~1")) && str_starts(str_skip(rest, 2), step[1].text);
}

/* The node that a step such as metadata.name would name if its dots were slashes, or NULL. */
static const struct node *follow_dots(const struct node *node, struct str step)
{
	if (!str_has(step, '.'))
		return NULL;
	while (node && step.len)
		node = node_is_collection(node) ? node_find(node, str_cut(&step, '.')) : NULL;
	return node;
}

static void offer_child(struct nearest_path *near, struct node *child,
			const struct selector *selector, size_t steps)
{
	const struct selector_step *step = &selector->steps.at[steps];
	size_t distance;

	if (step->test) {
		for (const struct selector_test *test = step->test; test; test = test->next)
			if (test->predicate.kind == COMPARE_EQUAL && !test->negated)
				offer_values(near, child, test, steps);
		return;
	}
	distance = distance_of(segment_unmarked(step->text), segment_unmarked(node_key(child)));
	if (steps + 1 < selector->steps.count && spans_two_steps(node_key(child), step))
		distance = 0;
	if (distance < SIZE_MAX)
		keep(near, child, steps, distance);
}

void nearest_path_offer(struct nearest_path *near, const struct tree *tree,
			const struct selector *selector)
{
	size_t steps = selector->steps.count;
	struct error ignored = {0};
	node_list found = {0};

	while (match_selector(tree, selector, steps, &found, &ignored) && !found.count &&
	       steps > near->steps)
		steps--;
	for (size_t i = 0; i < found.count; i++) {
		const struct node *meant = NULL;

		/* That ** matches a node says nothing about it. */
		if (steps && selector->steps.at[steps - 1].kind != STEP_ANY_DEPTH)
			keep(near, found.at[i], steps, SIZE_MAX);
		if (steps < selector->steps.count && selector->steps.at[steps].kind == STEP_KEY)
			meant = follow_dots(found.at[i], selector->steps.at[steps].text);
		if (meant)
			keep(near, meant, steps, 0);
		FOR_CHILDREN (child, steps < selector->steps.count ? found.at[i] : NULL)
			offer_child(near, child, selector, steps);
	}
	free(found.at);
	error_free(&ignored);
}

void nearest_path_add_hint(const struct nearest_path *near, struct buf *message)
{
	if (near->path.len)
		buf_printf(message, "; the nearest is '%.*s'", STR_ARG(buf_str(&near->path)));
}
