#include "query/order_edits.h"

#include "query/edit_claims.h"
#include "query/sibling_order.h"
#include "query/sort_siblings.h"

/* What one before or after knows about a node: as a parent of matches, or as a match. */
struct neighbourhood {
	struct str address;
	struct node *sibling[2]; /* the child that the next match goes beside, for each kind */
	bool is_searched, is_match, has_sibling;
};

struct beside {
	struct script_run *run;
	bool is_after;
	struct table nodes;
	node_list siblings;
};

static struct neighbourhood *about(struct beside *beside, const struct node *node)
{
	return table_intern_address(&beside->nodes, &beside->run->arena, node,
				    sizeof(struct neighbourhood));
}

/* In TOML a star leaves pairs among pairs, and tables with headers among those. */
static struct node **sibling_for(struct beside *beside, const struct node *node)
{
	const struct selector *selector = &beside->run->command->second;
	bool is_named = selector->steps.count == 0 ||
			step_is_plain(&selector->steps.at[selector->steps.count - 1]);

	return &about(beside, node->parent)
			->sibling[!is_named && sibling_is_section(beside->run->draft, node)];
}

/* Of several siblings, before takes the first and after the last. A match is not its own. */
static void offer_sibling(struct beside *beside, struct node *sibling)
{
	struct node **chosen = sibling_for(beside, sibling);

	about(beside, sibling->parent)->has_sibling = true;
	if (!about(beside, sibling)->is_match && (beside->is_after || !*chosen))
		*chosen = sibling;
}

static bool offer_matches(struct beside *beside, struct node *start)
{
	struct script_run *run = beside->run;
	const struct selector *selector = &run->command->second;

	if (!match_steps(&run->tree, start, selector->steps.at, selector->steps.count,
			 &beside->siblings, run->draft->error))
		return false;
	for (size_t i = 0; i < beside->siblings.count; i++)
		if (beside->siblings.at[i]->parent)
			offer_sibling(beside, beside->siblings.at[i]);
	return true;
}

/* A key may have a slash in it, and an item may be given by its text or its name. */
static void offer_namesakes(struct beside *beside, struct node *parent)
{
	struct script_run *run = beside->run;
	struct node *entry;

	run->text.len = 0;
	segment_encode(&run->text, run->command->text, false);
	entry = parent->type == TYPE_MAP ? node_find(parent, buf_str(&run->text)) : NULL;
	if (entry)
		offer_sibling(beside, entry);
	FOR_CHILDREN (item, parent->type == TYPE_SEQ ? parent : NULL) {
		const struct node *name = item->type == TYPE_MAP ? node_get(item, "name") : item;

		if (node_has_text(name) && str_equal(node_value(name), run->command->text))
			offer_sibling(beside, item);
	}
}

static bool is_from_root(const struct edit_command *command)
{
	return char_in(str_at(command->text, 0), "/.");
}

static bool search_parent(struct beside *beside, struct node *parent)
{
	struct neighbourhood *place = about(beside, parent);
	const struct edit_command *command = beside->run->command;
	const struct selector *sibling = &command->second;

	if (place->is_searched)
		return true;
	place->is_searched = true;
	if (sibling->steps.count == 1 && sibling->steps.at[0].kind == STEP_FROM_END &&
	    !order_check_end(beside->run, parent))
		return false;
	if (!is_from_root(command) && sibling->steps.count == 1 && !offer_matches(beside, parent))
		return false;
	if (!place->has_sibling)
		offer_namesakes(beside, parent);
	return true;
}

/* Several matches keep their order. */
static void move_match(struct beside *beside, struct node *node)
{
	struct node **sibling = sibling_for(beside, node);

	beside->run->outcome->has_matched |= about(beside, node->parent)->has_sibling;
	if (!*sibling)
		return;
	order_move(beside->run, node, *sibling, beside->is_after);
	if (beside->is_after)
		*sibling = node;
}

bool edit_beside(struct script_run *run)
{
	struct beside beside = {run, run->command->verb == VERB_AFTER};
	bool ok = true;

	if (run->command->selector.steps.count == 0)
		return run->draft->source || FAIL(run->draft->error, run->tree.file, 0,
						  "%.*s cannot move a document in rows; use --in",
						  STR_ARG(run->command->name));
	for (size_t i = 0; i < run->found.count; i++)
		about(&beside, run->found.at[i])->is_match = true;
	if (run->found.count && is_from_root(run->command))
		ok = offer_matches(&beside, run->tree.root);
	for (size_t i = 0; ok && i < run->found.count; i++) {
		struct node *node = run->found.at[i];

		if (node->parent && claims_allow(run, node, intent_has(node, INTENT_REMOVED)) &&
		    search_parent(&beside, node->parent))
			move_match(&beside, node);
		ok = !run_has_failed(run);
	}
	free(beside.siblings.at);
	return ok;
}

/* A document is given by its number, by -1 and so on from the end, by a test or by a star. */
static bool names_document(struct script_run *run, size_t doc)
{
	const struct selector *selector = &run->command->second;
	const struct selector_step *step = selector->steps.at;
	uint32_t number;

	if (selector->steps.count != 1)
		return false;
	if (step->test)
		return match_tests(&run->tree, &(test_list){.at = step->test, .count = 1},
				   run->draft->error);
	if (step->kind == STEP_FROM_END)
		return str_to_u32(str_skip(step->text, 1), &number) &&
		       doc + number == draft_count_documents(run->draft);
	return str_is(step->text, "*") || (str_to_u32(step->text, &number) && number == doc);
}

/* Each root is touched, so that its tree is kept. */
bool edit_beside_document(struct script_run *run)
{
	struct beside beside = {run, run->command->verb == VERB_AFTER};

	run->found.count = 0;
	for (size_t doc = 0; doc < draft_count_documents(run->draft) && !run_has_failed(run);
	     doc++) {
		struct node *root = run->tree.root = draft_root(run->draft, doc);

		draft_touch(root);
		if (match_tests(&run->tree, &run->script->where, run->draft->error)) {
			about(&beside, root)->is_match = true;
			VEC_PUSH(run->found, root);
		}
		if (!run_has_failed(run) && names_document(run, doc))
			offer_sibling(&beside, root);
	}
	for (size_t i = 0; i < run->found.count && !run_has_failed(run); i++)
		move_match(&beside, run->found.at[i]);
	return !run_has_failed(run);
}

/* The order of items is data, as in a command's arguments, so a final ** does not reach it. */
static bool is_keys_only(const struct edit_command *command)
{
	size_t steps = command->selector.steps.count;

	return command->verb == VERB_SORT && steps &&
	       command->selector.steps.at[steps - 1].kind == STEP_ANY_DEPTH;
}

bool edit_sort(struct script_run *run)
{
	const struct selector *field =
		run->command->verb == VERB_SORT_BY ? &run->command->second : NULL;
	node_list children = {0};

	for (size_t i = 0; i < run->found.count && !run_has_failed(run); i++) {
		struct node *parent = run->found.at[i];

		if (parent->type == TYPE_SEQ && is_keys_only(run->command))
			continue;
		if (!claims_allow(run, parent, true) || !order_check_whole(run, parent))
			continue;
		order_list(run, parent, &children);
		if (!siblings_sort(run, &children, field))
			continue;
		run->outcome->has_matched = true;
		if (children.count > 1)
			order_set(run, parent, &children);
	}
	free(children.at);
	return !run_has_failed(run);
}
