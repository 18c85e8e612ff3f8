#include "query/freed_keys.h"

#include "query/edit_claims.h"

/* No pattern can name it, since a tilde in a key is always escaped. */
#define HIDDEN_KEY STR("~")

static bool is_renamed(const struct node *node)
{
	return !str_equal(present_key(node), node_key(node));
}

/* A move is made as a rename if that keeps an anchor in use, and then has no claim on the key. */
static bool has_moved_away(struct script_run *run, const struct node *node)
{
	const struct claim *claim = claims_on_value(run, node);

	if (node->parent->type != TYPE_MAP || intent_has(node->parent, INTENT_REMOVED))
		return false;
	if (!intent_has(node, INTENT_REMOVED))
		return is_renamed(node) && !claims_of(run, node)->key.command;
	return claim && claim->command->verb == VERB_MOVE && claim->command != run->command;
}

/* The node stays among its siblings, as others may have been placed beside it. */
static void give_up_key(struct script_run *run, struct node *node)
{
	struct arena *arena = run->draft->arena;
	node_list siblings = {0};

	if (intent_has(node, INTENT_REMOVED)) {
		node_set_key(arena, node, HIDDEN_KEY);
	} else {
		node_set_key(arena, node, present_key(node));
		intent_of(node)->flags |= INTENT_RENAMED;
	}
	FOR_CHILDREN (sibling, node->parent)
		VEC_PUSH(siblings, sibling);
	node_set_children(arena, node->parent, siblings.at, siblings.count);
	free(siblings.at);
}

static bool refuse_renamed(struct script_run *run, const struct node *node)
{
	return match_refuse(
		&run->tree, node, run->draft->error,
		": an earlier edit has renamed it; to change the renamed entry, use set, "
		"and to free its key, use move instead of rename");
}

static bool free_keys(struct script_run *run, const struct tree *tree,
		      const struct selector *selector)
{
	size_t last = selector->steps.count;
	bool appends = run->command->verb == VERB_ADD || (edit_has(run->command, TAKES_TARGET) &&
							  str_ends(run->command->text, STR("/-")));
	node_list found = {0};

	for (size_t steps = places_needed_steps(selector) + 1; steps <= last; steps++) {
		if (run_has_failed(run) ||
		    !match_selector(tree, selector, steps, &found, run->draft->error))
			break;
		for (size_t i = 0; i < found.count && !run_has_failed(run); i++) {
			if (has_moved_away(run, found.at[i]))
				give_up_key(run, found.at[i]);
			else if (steps == last && !appends && is_renamed(found.at[i]))
				refuse_renamed(run, found.at[i]);
		}
	}
	free(found.at);
	return !run_has_failed(run);
}

bool freed_keys_find_places(struct script_run *run, const struct tree *tree,
			    const struct selector *selector)
{
	run->places.count = 0;
	return (!run->has_freed_keys || free_keys(run, tree, selector)) &&
	       places_find(tree, selector, &run->arena, &run->places, run->draft->error);
}
