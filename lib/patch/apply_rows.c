#include "patch/apply_rows.h"

#include "model/row_sink.h"
#include "model/tree_stamps.h"
#include "patch/action.h"
#include "patch/assign.h"

/* A del row for the root says that the whole document is meant, so it may be a new one. */
static bool may_add_document(const struct draft *draft, const struct row *row)
{
	bool is_whole = row->type == TYPE_DEL && row->line == 0 && str_equal(row->path, PATH_ROOT);

	if (row->new_doc || draft->options->create)
		return true;
	return is_whole &&
	       (!row->stamp || row->stamp == stamp_for_new_document(draft_count_documents(draft)));
}

bool apply_find_roots(struct draft *draft, patch_row_list *patch_rows)
{
	size_t count = draft_count_documents(draft);

	for (size_t i = 0; i < patch_rows->count; i++) {
		const struct row *row = &patch_rows->at[i].row;

		if (row->new_doc && row->doc > count)
			return FAIL(draft->error, row->file, row->line,
				    "the file has no document %u for a new one to go before",
				    row->doc);
		if ((row->new_doc || row->doc >= count) && may_add_document(draft, row))
			draft_new_root(draft, (struct position){row->doc, row->new_doc}, true);
	}
	for (size_t i = 0; i < patch_rows->count; i++) {
		struct patch_row *patch_row = &patch_rows->at[i];
		const struct row *row = &patch_row->row;

		patch_row->root =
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
static bool pass_over_stale(const struct draft *draft, const struct patch_row *patch_row)
{
	struct str path = patch_row->row.path;

	return !patch_row->root || !type_is_data(patch_row->row.type) ||
	       !intent_has(node_follow(patch_row->root, &path), INTENT_REMOVED | DRAFT_REVIVED) ||
	       conflicts_refuse(draft, patch_row);
}

static bool refuse_missing_document(const struct draft *draft, const struct patch_row *patch_row)
{
	if (patch_row->state == ROW_CONFLICT && !draft->options->force)
		return conflicts_refuse(draft, patch_row);
	return FAIL(draft->error, patch_row->row.file, patch_row->row.line,
		    "the file has no document %u; to add one, give --create", patch_row->row.doc);
}

static bool apply_one(struct draft *draft, struct patch_row *patch_row)
{
	bool is_data = type_is_data(patch_row->row.type);

	if (patch_row->state == ROW_AGREES) {
		if (is_data)
			assign_keep(node_at(patch_row->root, patch_row->row.path), false);
		return true;
	}
	if (patch_row->state == ROW_STALE && !draft->options->force)
		return pass_over_stale(draft, patch_row);
	if (!patch_row->root)
		return refuse_missing_document(draft, patch_row);
	if (is_data ? assign_row(draft, patch_row) : action_apply(draft, patch_row))
		return true;
	return patch_row->state == ROW_CONFLICT && !draft->options->force &&
	       conflicts_refuse(draft, patch_row);
}

enum stage { STAGE_REMOVE, STAGE_KEEP, STAGE_ASSIGN, STAGE_ARRANGE, STAGE_COUNT };

static enum stage stage_of(const struct patch_row *patch_row)
{
	if (!type_is_data(patch_row->row.type))
		return patch_row->row.type == TYPE_DEL ? STAGE_REMOVE : STAGE_ARRANGE;
	return patch_row->state == ROW_AGREES ? STAGE_KEEP : STAGE_ASSIGN;
}

bool apply_all(struct draft *draft, patch_row_list *patch_rows, struct unchanged *unchanged)
{
	for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
		if (stage == STAGE_KEEP)
			recall_unchanged(draft, unchanged);
		for (size_t i = 0; i < patch_rows->count; i++)
			if (stage_of(&patch_rows->at[i]) == stage &&
			    !apply_one(draft, &patch_rows->at[i]))
				return false;
	}
	return true;
}
