#include "query/edit_claims.h"

struct node_claims *claims_of(struct script_run *run, const struct node *node)
{
	return table_intern_address(&run->claims, &run->arena, node, sizeof(struct node_claims));
}

const struct claim *claims_on_value(const struct script_run *run, const struct node *node)
{
	const struct node_claims *claims =
		intent_has(node, DRAFT_REPLACED | INTENT_REMOVED | INTENT_ADDED)
			? table_find_address(&run->claims, node)
			: NULL;

	return claims && claims->value.command ? &claims->value : NULL;
}

/* The outermost one at or above the node, since it overrules those below it. */
static const struct claim *enclosing_claim(const struct script_run *run, const struct node *node)
{
	const struct claim *outer = node ? enclosing_claim(run, node->parent) : NULL;

	return outer || !node ? outer : claims_on_value(run, node);
}

static bool refuse_pair(const struct script_run *run, const struct edit_command *first,
			const struct edit_command *second, const struct node *node)
{
	if (first == second)
		return match_refuse(&run->tree, node, run->draft->error,
				    ": '%.*s %.*s' has several different values for this place",
				    STR_ARG(first->name), STR_ARG(first->selector.text));
	return match_refuse(&run->tree, node, run->draft->error,
			    ": '%.*s %.*s' and '%.*s %.*s' contradict each other",
			    STR_ARG(first->name), STR_ARG(first->selector.text),
			    STR_ARG(second->name), STR_ARG(second->selector.text));
}

static bool want_the_same(const struct claim *a, const struct claim *b)
{
	if (a->value && b->value)
		return node_equal(a->value, b->value);
	return !a->value && !b->value && str_equal(a->command->text, b->command->text);
}

/* set and delete need a match, so after an edit that makes one, they are meant for its result. */
static bool follows_up(const struct claim *held, const struct claim *claim)
{
	enum edit_verb verb = claim->command->verb;

	return held->value && edit_has(held->command, MAKES_KEYS | TAKES_TARGET) &&
	       (verb == VERB_SET || verb == VERB_DELETE) && held->gives_way == claim->gives_way;
}

bool claims_lay(struct script_run *run, const struct node *node, struct claim *held,
		struct claim claim)
{
	if (!held->command || (held->gives_way && !claim.gives_way) || follows_up(held, &claim)) {
		*held = claim;
		return true;
	}
	if (held->gives_way == claim.gives_way && !want_the_same(held, &claim))
		refuse_pair(run, held->command, claim.command, node);
	return false;
}

static bool has_lost_its_children(const struct node *node)
{
	return draft_value(node) != node || intent_has(node, INTENT_REMOVED);
}

/* In an old list that has been replaced, an index could mean the old item or the new one. */
static bool is_out_of_reach(const struct script_run *run, const struct node *node)
{
	if (intent_has(node, INTENT_REMOVED) && !claims_on_value(run, node))
		return true;
	while ((node = node->parent))
		if (has_lost_its_children(node) ||
		    (node->type == TYPE_SEQ && intent_has(node, DRAFT_REPLACED) &&
		     !intent_has(node, INTENT_REWRITTEN)))
			return true;
	return false;
}

/* A move takes the results of earlier edits along. */
static bool is_undone_by(const struct claim *outer, const struct edit_command *command)
{
	if (!outer->value)
		return command->verb != VERB_DELETE && outer->command->verb != VERB_MOVE;
	return outer->command > command && command->verb != VERB_DEFAULT;
}

bool claims_allow(struct script_run *run, const struct node *node, bool works_below)
{
	const struct claim *outer = enclosing_claim(run, works_below ? node : node->parent);
	enum edit_verb verb = run->command->verb;

	if (!outer)
		return true;
	if (is_out_of_reach(run, node) || (works_below && has_lost_its_children(node))) {
		if (!run->command->has_star && (outer->value || verb != VERB_DELETE))
			refuse_pair(run, outer->command, run->command, node);
		return false;
	}
	if (!run->command->has_star || (verb != VERB_SET && verb != VERB_PUT) || works_below)
		return true;
	return outer->gives_way && outer->command != run->command;
}

void claims_note_edit(struct script_run *run, const struct node *node)
{
	if (!run->command->has_star)
		VEC_PUSH(run->named, (struct named_edit){run->command, node});
}

bool claims_check_nothing_is_undone(const struct script_run *run)
{
	for (size_t i = 0; i < run->named.count; i++) {
		struct named_edit edit = run->named.at[i];
		const struct claim *outer = enclosing_claim(run, edit.node->parent);
		const struct claim *own = claims_on_value(run, edit.node);
		enum edit_verb verb = edit.command->verb;

		if (!outer && own && !own->value &&
		    (verb == VERB_RENAME || verb == VERB_COMMENT || verb == VERB_ABOVE))
			outer = own;
		if (outer && is_undone_by(outer, edit.command))
			return refuse_pair(run, outer->command, edit.command, edit.node);
	}
	return true;
}
