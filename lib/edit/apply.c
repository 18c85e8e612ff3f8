#include "edit/apply.h"

#include "edit/action.h"
#include "edit/assign.h"
#include "model/sink.h"
#include "model/witness.h"

/* A del row for the root says that the whole document is meant, so it may be a new one. */
static bool may_add_document(const struct draft *draft, const struct row *row)
{
	bool is_whole = row->type == TYPE_DEL && row->line == 0 && str_equal(row->path, PATH_ROOT);

	if (row->new_doc || draft->options->create)
		return true;
	return is_whole &&
	       (!row->stamp || row->stamp == witness_new_document(draft_count_documents(draft)));
}

bool apply_find_roots(struct draft *draft, ask_list *asks)
{
	size_t count = draft_count_documents(draft);

	for (size_t i = 0; i < asks->count; i++) {
		const struct row *row = &asks->at[i].row;

		if (row->new_doc && row->doc > count)
			return FAIL(draft->error, row->file, row->line,
				    "the file has no document %u for a new one to go before",
				    row->doc);
		if ((row->new_doc || row->doc >= count) && may_add_document(draft, row))
			draft_new_root(draft, (struct position){row->doc, row->new_doc}, true);
	}
	for (size_t i = 0; i < asks->count; i++) {
		struct ask *ask = &asks->at[i];
		const struct row *row = &ask->row;

		ask->root =
			row->new_doc || row->doc >= count
				? draft_new_root(draft, (struct position){row->doc, row->new_doc},
						 false)
				: draft_root(draft, row->doc);
	}
	return true;
}

/* The walk that finds the nodes of the rows that the sieve held back. */
struct recall {
	struct unchanged *unchanged;
	uint32_t doc;
	struct buf path;
};

static void recall_below(struct recall *recall, struct node *node)
{
	size_t length = recall->path.len;
	enum mention mention = node_has_row(node) ? unchanged_find(recall->unchanged, recall->doc,
								   path_of(&recall->path))
						  : MENTION_NONE;

	if (mention != MENTION_NONE)
		assign_keep(node, mention == MENTION_UNSTAMPED);
	FOR_CHILDREN (child, node) {
		if (!recall->unchanged->has_unstamped &&
		    !intent_has(child, DRAFT_TOUCHED | INTENT_REMOVED))
			continue;
		path_push(&recall->path, node_key(child));
		recall_below(recall, child);
		recall->path.len = length;
	}
}

/* With stamps they matter only where a del row has been. */
static void recall_unchanged(struct draft *draft, struct unchanged *unchanged)
{
	struct recall recall = {unchanged};

	for (; draft->roots && unchanged->places.count && recall.doc < draft_count_documents(draft);
	     recall.doc++) {
		struct node *root = draft->roots[recall.doc];

		if (root && (unchanged->has_unstamped || intent_has(root, DRAFT_TOUCHED)))
			recall_below(&recall, root);
	}
	buf_free(&recall.path);
}

/* Keeping the file's value while a del row takes those beside it would give a blend of the two. */
static bool pass_over_stale(const struct draft *draft, const struct ask *ask)
{
	struct str path = ask->row.path;

	return !ask->root || !type_is_data(ask->row.type) ||
	       !intent_has(node_follow(ask->root, &path), INTENT_REMOVED | DRAFT_REVIVED) ||
	       judge_refuse(draft, ask);
}

static bool refuse_missing_document(const struct draft *draft, const struct ask *ask)
{
	if (ask->ruling == RULING_CONFLICT && !draft->options->force)
		return judge_refuse(draft, ask);
	return FAIL(draft->error, ask->row.file, ask->row.line,
		    "the file has no document %u; to add one, give --create", ask->row.doc);
}

static bool apply_one(struct draft *draft, struct ask *ask)
{
	bool is_data = type_is_data(ask->row.type);

	if (ask->ruling == RULING_AGREES) {
		if (is_data)
			assign_keep(node_at(ask->root, ask->row.path), false);
		return true;
	}
	if (ask->ruling == RULING_STALE && !draft->options->force)
		return pass_over_stale(draft, ask);
	if (!ask->root)
		return refuse_missing_document(draft, ask);
	if (is_data ? assign_row(draft, ask) : action_apply(draft, ask))
		return true;
	return ask->ruling == RULING_CONFLICT && !draft->options->force && judge_refuse(draft, ask);
}

enum stage { STAGE_REMOVE, STAGE_KEEP, STAGE_ASSIGN, STAGE_ARRANGE, STAGE_COUNT };

static enum stage stage_of(const struct ask *ask)
{
	if (!type_is_data(ask->row.type))
		return ask->row.type == TYPE_DEL ? STAGE_REMOVE : STAGE_ARRANGE;
	return ask->ruling == RULING_AGREES ? STAGE_KEEP : STAGE_ASSIGN;
}

bool apply_all(struct draft *draft, ask_list *asks, struct unchanged *unchanged)
{
	for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
		if (stage == STAGE_KEEP)
			recall_unchanged(draft, unchanged);
		for (size_t i = 0; i < asks->count; i++)
			if (stage_of(&asks->at[i]) == stage && !apply_one(draft, &asks->at[i]))
				return false;
	}
	return true;
}
