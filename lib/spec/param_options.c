#include "spec/param_options.h"

/* Of the options, those of some kinds. Lists match in any order. */
static struct choices *choices_among(struct registry *registry, const struct node *options,
				     unsigned kinds, enum scalar_equality scalars)
{
	struct equality equality = {scalars, registry->version, .any_order = true};
	struct choices *choices = choices_new(&registry->arena, node_count(options), equality);

	FOR_CHILDREN (option, options)
		if (kinds_of_node(option, registry->version) & kinds)
			choices_add(choices, &registry->arena, option);
	return choices;
}

static struct choices *choices_by_text_first(struct registry *registry, const struct node *options,
					     unsigned kinds, enum scalar_equality by_value)
{
	struct choices *choices = choices_among(registry, options, kinds, SAME_TEXT);
	struct equality looser = choices->set.equality;

	looser.scalars = by_value;
	choices->looser = choices_under(&registry->arena, choices, looser);
	return choices;
}

/* In a list of untyped items, the option 1 also matches "1" and true. Elsewhere it does not. */
static struct choices *choices_for(struct registry *registry, const struct schema *schema,
				   const struct node *options, unsigned kinds)
{
	if (schema->kinds == KIND_ARRAY && schema->other_items->kinds == KIND_ANY)
		return choices_by_text_first(registry, options, kinds, SAME_PYTHON_VALUE);
	return choices_among(registry, options, kinds, SAME_VALUE);
}

static struct schema *add_branch(struct arena *arena, struct schema *schema, unsigned kinds)
{
	struct schema *branch = ARENA_NEW(arena, struct schema);

	branch->kinds = kinds;
	branch->kind_names = schema->kind_names;
	schema->any_of.at[schema->any_of.count++] = branch;
	return branch;
}

/*
 * A value passes if it is one of the options, or a list whose items all are. A null or a mapping
 * also passes if the declared type allows it and no option is of that kind.
 */
void options_restrict(struct registry *registry, struct schema *schema, const struct node *options)
{
	struct arena *arena = &registry->arena;
	struct choices *whole = choices_for(registry, schema, options,
					    schema->kinds & KIND_TEXT ? KIND_ANY : schema->kinds);
	struct choices *items = schema->kinds & KIND_ARRAY ? choices_for(registry, schema, options,
									 KIND_ANY & ~KIND_ARRAY)
							   : NULL;
	bool offers_items = items && items->count;
	unsigned free_kinds = schema->kinds == KIND_ANY
				      ? 0
				      : schema->kinds & (KIND_NULL | KIND_OBJECT) & ~whole->kinds;

	if (!offers_items && !free_kinds) {
		schema->options = whole;
		return;
	}
	schema->any_of.at = arena_alloc(arena, 3 * sizeof(*schema->any_of.at));
	if (whole->count)
		add_branch(arena, schema, 0)->options = whole;
	if (offers_items) {
		struct schema *item = ARENA_NEW(arena, struct schema);

		*item = (struct schema){.kinds = KIND_ANY, .options = items};
		add_branch(arena, schema, KIND_ARRAY)->other_items = item;
	}
	if (free_kinds)
		add_branch(arena, schema, free_kinds);
}

struct option_finder {
	struct arena *arena;
	struct choices *exact;
	struct value_set by_letters, ambiguous;
};

static bool take_spelling(struct option_finder *finder, struct node *value)
{
	const struct node *option = choices_find(finder->exact, value);

	if (!option && !value_set_find(&finder->ambiguous, value))
		option = value_set_find(&finder->by_letters, value);
	if (option)
		node_copy_into(finder->arena, value, option);
	return option != NULL;
}

bool options_take_spelling(struct registry *registry, const struct node *options,
			   struct node *value)
{
	struct equality letters = {SAME_LETTERS, registry->version, .any_order = true};
	struct option_finder finder = {
		&registry->arena,
		choices_by_text_first(registry, options, KIND_ANY, SAME_VALUE),
		{letters},
		{letters}};
	size_t taken = 0;

	FOR_CHILDREN (option, options)
		if (value_set_add(&finder.by_letters, finder.arena, option))
			value_set_add(&finder.ambiguous, finder.arena, option);
	if (take_spelling(&finder, value))
		return true;
	FOR_CHILDREN (item, value)
		taken += take_spelling(&finder, item);
	return taken && taken == node_count(value);
}
