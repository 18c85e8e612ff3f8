#include "query/prune.h"

#include "row/path.h"

/* The bit of an item that must stay even if it is a scalar, as -1 counts the items. */
#define IS_COUNTED (UINT64_C(1) << PRUNER_MOST_STATES)

static uint64_t add_steps(struct pruner *pruner, const struct selector *selector);

/* The state at a value to which the test, and those that follow it, are applied. */
static uint64_t add_tests(struct pruner *pruner, const struct selector_test *test)
{
	return test ? add_steps(pruner, &test->path) | add_tests(pruner, test->next) : PRUNE_AWAY;
}

/* Whether the step matches just the keys that have its very text. */
static bool is_simple_key(const struct selector_step *step)
{
	return step_is_plain(step) && !str_has(step->text, '~');
}

static const struct selector_test *find_equality(const struct selector_test *test)
{
	for (; test; test = test->next)
		if (!test->negated && predicate_needs_text(&test->predicate) &&
		    test->path.steps.count == 1 && is_simple_key(test->path.steps.at) &&
		    !test->path.steps.at->literal.len)
			return test;
	return NULL;
}

/* Returns the state before the first step. After the last, everything is wanted. */
static uint64_t add_steps(struct pruner *pruner, const struct selector *selector)
{
	uint64_t state = PRUNE_NOTHING;

	for (size_t i = selector->steps.count; i--;) {
		const struct selector_step *step = &selector->steps.at[i];
		struct pruner_step added = {step, state | add_tests(pruner, step->test),
					    find_equality(step->test), UINT32_MAX,
					    .takes_any_key = !is_simple_key(step)};
		uint64_t own = UINT64_C(1) << pruner->count;

		if (pruner->count == PRUNER_MOST_STATES) {
			pruner->is_full = true;
			return PRUNE_NOTHING;
		}
		if (step->kind == STEP_KEY)
			str_to_u32(step->text, &added.index);
		if (step->kind == STEP_FROM_END)
			added.next |= IS_COUNTED;
		/* ** may match no segment, and stays in force below each that it does match. */
		state = step->kind == STEP_ANY_DEPTH ? own | state : own;
		if (step->kind == STEP_ANY_DEPTH)
			added.next = state;
		pruner->steps[pruner->count++] = added;
	}
	return state;
}

static bool surely_fails(const struct source *source, uint32_t value,
			 const struct selector_test *test)
{
	uint32_t mapping = source_resolve(source, value);
	const struct item *item = &source->items.at[mapping];

	if (item->type != TYPE_MAP || item->flags & ITEM_MERGES)
		return false;
	FOR_VALUES (entry, source, mapping)
		if (str_equal(str_skip(source_key(source, entry - 1), 1),
			      test->path.steps.at->text) &&
		    str_equal_folded(
			    source_text(source, &source->items.at[source_resolve(source, entry)]),
			    test->predicate.text))
			return false;
	return true;
}

bool prune_surely_fails(const struct source *source, uint32_t value,
			const struct selector_test *test)
{
	test = find_equality(test);
	return test && surely_fails(source, value, test);
}

static bool may_lead_to(const struct pruner_step *step, const struct source *source,
			const struct child *child, struct str key)
{
	if (step->equality)
		return !surely_fails(source, child->value, step->equality);
	if (step->takes_any_key)
		return true;
	if (child->key != NO_ITEM)
		return str_equal(key, step->step->text);
	return child->position == step->index || step->step->kind == STEP_FROM_END;
}

/* A key that has a segment's very text changes what the segment means, and so must be seen. */
static bool may_be_literal(const struct selector_step *step, struct str key)
{
	return step->literal.len && key.len &&
	       (str_equal(key, step->literal) || str_has(step->literal, '~'));
}

static uint64_t enter(const struct pruning *pruning, const struct source *source, uint64_t state,
		      const struct child *child)
{
	const struct pruner *pruner = (const struct pruner *)pruning;
	struct str key =
		child->key == NO_ITEM ? STR_NONE : str_skip(source_key(source, child->key), 1);
	uint64_t below = PRUNE_AWAY;

	for (state &= ~IS_COUNTED; state; state &= state - 1) {
		const struct pruner_step *step = &pruner->steps[__builtin_ctzll(state)];

		if (may_be_literal(step->step, key))
			return PRUNE_NOTHING;
		if (may_lead_to(step, source, child, key))
			below |= step->next;
	}
	if (below & IS_COUNTED ||
	    item_is_collection(&source->items.at[source_resolve(source, child->value)]))
		return below;
	return PRUNE_AWAY;
}

const struct pruning *pruner_start(struct pruner *pruner, const selector_list *selectors,
				   const test_list *where)
{
	*pruner = (struct pruner){{enter}};
	for (size_t i = 0; i < selectors->count; i++)
		pruner->pruning.at_root |= add_steps(pruner, &selectors->at[i]);
	for (size_t i = 0; i < where->count; i++)
		pruner->pruning.at_root |= add_tests(pruner, &where->at[i]);
	return pruner->is_full ? NULL : &pruner->pruning;
}
