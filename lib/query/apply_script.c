#include "query/apply_script.h"

#include "query/edit_claims.h"
#include "query/freed_keys.h"
#include "query/order_edits.h"
#include "query/sibling_order.h"

/*
 * False if the verb cannot work on the node. A star or a test at the pattern's end may well match
 * such a node, but if the pattern names it, the draft's error is set.
 */
static bool fits(struct script_run *run, const struct node *node)
{
	const struct edit_command *command = run->command;
	const struct verb_need *need = command->kind->need;
	size_t steps = command->selector.steps.count;

	if (!need || need->is_met(node))
		return true;
	if (steps && !step_is_plain(&command->selector.steps.at[steps - 1]))
		return false;
	return match_refuse(&run->tree, node, run->draft->error, ": %.*s needs %s",
			    STR_ARG(command->name), need->name);
}

static bool find_places(struct script_run *run)
{
	size_t kept = 0;

	freed_keys_find_places(run, &run->tree, &run->command->selector);
	for (size_t i = 0; i < run->places.count && !run_has_failed(run); i++)
		if (run->places.at[i].missing.len || fits(run, run->places.at[i].node))
			run->places.at[kept++] = run->places.at[i];
	run->places.count = kept;
	return !run_has_failed(run);
}

static bool find_matches(struct script_run *run)
{
	const struct selector *selector = &run->command->selector;
	size_t kept = 0;

	match_selector(&run->tree, selector, selector->steps.count, &run->found, run->draft->error);
	for (size_t i = 0; i < run->found.count && !run_has_failed(run); i++)
		if (fits(run, run->found.at[i]))
			run->found.at[kept++] = run->found.at[i];
	run->found.count = kept;
	return !run_has_failed(run);
}

/* In rows that have been cut short, the last item that is left is not the file's last. */
static bool check_counts_from_end(struct script_run *run, const struct selector *selector)
{
	for (size_t step = 0; step < selector->steps.count && !run->draft->source; step++) {
		if (selector->steps.at[step].kind != STEP_FROM_END)
			continue;
		if (!match_selector(&run->tree, selector, step, &run->found, run->draft->error))
			return false;
		for (size_t i = 0; i < run->found.count; i++)
			if (!order_check_end(run, run->found.at[i]))
				return false;
	}
	return true;
}

/* Such edits do not depend on the order of items, so a run of them needs only one sort. */
static bool inserts_by_index(const struct edit_command *command)
{
	for (size_t i = 0; i < command->selector.steps.count; i++)
		if (command->selector.steps.at[i].kind != STEP_KEY)
			return false;
	return command->verb == VERB_INSERT;
}

/* Later patterns are to find the inserted items in their places. */
static void order_inserted_items(struct script_run *run)
{
	for (size_t i = 0; i < run->unordered.count; i++)
		node_order_items(run->draft->arena, run->unordered.at[i]);
	run->unordered.count = 0;
}

static bool apply_command(struct script_run *run)
{
	const struct edit_command *command = run->command;
	bool looks_elsewhere = command->verb == VERB_COPY && run->script->from_name;

	if (!inserts_by_index(command))
		order_inserted_items(run);
	run->value = command->value;
	run->outcome->leaves_comments |=
		!run->draft->source && run->value && node_origin(run->value);
	if (!check_counts_from_end(run, &command->second))
		return false;
	if (!looks_elsewhere &&
	    !(check_counts_from_end(run, &command->selector) &&
	      (edit_has(command, MAKES_KEYS) ? find_places : find_matches)(run)))
		return false;
	return command->kind->apply(run);
}

static bool finish(struct script_run *run)
{
	bool ok = !run_has_failed(run) && claims_check_nothing_is_undone(run);

	order_inserted_items(run);
	if (ok)
		order_finish(run);
	arena_free(&run->arena);
	free(run->named.at);
	free(run->found.at);
	free(run->unordered.at);
	free(run->places.at);
	free(run->reordered.at);
	buf_free(&run->text);
	return ok;
}

bool script_apply(const struct edit_script *script, struct draft *draft, const struct tree *tree,
		  struct edit_outcome *outcomes)
{
	struct script_run run = {script, draft, *tree};
	bool ok = match_tests(&run.tree, &script->where, draft->error);

	for (size_t i = 0; ok && i < script->commands.count; i++) {
		run.command = &script->commands.at[i];
		run.outcome = &outcomes[i];
		ok = apply_command(&run);
	}
	return finish(&run);
}

bool script_move_documents(const struct edit_script *script, struct draft *draft,
			   struct edit_outcome *outcomes)
{
	struct script_run run = {script, draft, {draft->name}};
	bool ok = true;

	for (size_t i = 0; ok && i < script->commands.count; i++) {
		run.command = &script->commands.at[i];
		run.outcome = &outcomes[i];
		if (run.command->kind->apply == edit_beside &&
		    run.command->selector.steps.count == 0)
			ok = edit_beside_document(&run);
	}
	return finish(&run);
}
