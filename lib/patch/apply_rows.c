#include "patch/apply_rows.h"

#include "model/row_sink.h"
#include "model/tree_stamps.h"
#include "patch/action_rows.h"
#include "patch/data_rows.h"
#include "patch/replacement_rows.h"

/* A del row for the root says that the whole document is meant, so it may be a new one. */
static bool may_add_document(const struct draft *draft, const struct row *row)
{
	bool is_whole = row->type == TYPE_DEL && row->line == 0 && str_equal(row->path, PATH_ROOT);

	if (row->new_doc || draft->options->create)
		return true;
	return is_whole &&
	       (!row->stamp || row->stamp == stamp_for_new_document(draft_count_documents(draft)));
}

static bool find_roots(struct draft *draft, patch_row_list *patch_rows)
{
	size_t count = draft_count_documents(draft);

	for (size_t i = 0; i < patch_rows->count; i++) {
		const struct row *row = &patch_rows_at(patch_rows, i)->row;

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

/* The walk that finds the nodes of the rows that were held back as unchanged. */
struct recall {
	struct unchanged *unchanged;
	uint32_t doc;
	struct buf path;
};

static void recall_below(struct recall *recall, struct node *node)
{
	size_t length = recall->path.len;
	enum unchanged_kind kind =
		node_has_row(node)
			? unchanged_find(recall->unchanged, recall->doc, path_of(&recall->path))
			: UNCHANGED_NONE;

	if (kind != UNCHANGED_NONE)
		data_row_keep(node, kind == UNCHANGED_UNSTAMPED);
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
	       !intent_has(node_follow(patch_row->root, &path), INTENT_REMOVED | DRAFT_REPLACED) ||
	       conflicts_refuse(draft, patch_row);
}

static bool refuse_missing_document(const struct draft *draft, const struct patch_row *patch_row)
{
	if (patch_row->state == ROW_CONFLICT && !draft->options->force)
		return conflicts_refuse(draft, patch_row);
	return FAIL(draft->error, patch_row->row.file, patch_row->row.line,
		    "the file has no document %u; to add one, give --create", patch_row->row.doc);
}

static bool file_agrees(const struct patch_row *patch_row)
{
	return patch_row->state == ROW_UNCHANGED || patch_row->state == ROW_DONE;
}

/* A row on line 0 was asked for, so its value holds even if the anchor behind it changes. */
static void keep_value(const struct draft *draft, const struct patch_row *patch_row)
{
	struct node *node = node_at(patch_row->root, patch_row->row.path);

	data_row_keep(node, false);
	if (draft->options->follow_aliases && patch_row->row.line == 0)
		draft_pin(node);
}

static bool apply_one(struct draft *draft, struct patch_row *patch_row)
{
	bool is_data = type_is_data(patch_row->row.type);

	/* Stamps do not tell whether the blank lines agree too. */
	if (file_agrees(patch_row) && !(draft->pins_comments && patch_row->row.line == 0 &&
					type_holds_spacing(patch_row->row.type))) {
		if (is_data)
			keep_value(draft, patch_row);
		return true;
	}
	if (patch_row->state == ROW_STALE && !draft->options->force)
		return pass_over_stale(draft, patch_row);
	if (!patch_row->root)
		return refuse_missing_document(draft, patch_row);
	if (is_data ? data_row_apply(draft, patch_row) : action_row_apply(draft, patch_row))
		return true;
	return patch_row->state == ROW_CONFLICT && !draft->options->force &&
	       conflicts_refuse(draft, patch_row);
}

enum stage { STAGE_REMOVE, STAGE_KEEP, STAGE_ASSIGN, STAGE_ARRANGE, STAGE_COUNT };

static enum stage stage_of(const struct patch_row *patch_row)
{
	if (!type_is_data(patch_row->row.type))
		return patch_row->row.type == TYPE_DEL ? STAGE_REMOVE : STAGE_ARRANGE;
	return file_agrees(patch_row) ? STAGE_KEEP : STAGE_ASSIGN;
}

/* Rows in conflict are applied too, to see whether they change anything. */
static bool apply_in_stages(struct draft *draft, patch_row_list *patch_rows,
			    struct unchanged *unchanged)
{
	for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
		if (stage == STAGE_KEEP)
			recall_unchanged(draft, unchanged);
		for (size_t i = 0; i < patch_rows->count; i++)
			if (stage_of(&patch_rows->at[i]) == stage &&
			    !apply_one(draft, patch_rows_at(patch_rows, i)))
				return false;
	}
	return true;
}

static struct str make_lasting(struct arena *arena, struct str line, struct str field)
{
	bool is_in_line = field.ptr >= line.ptr && field.ptr <= line.ptr + line.len;

	return is_in_line ? field : arena_copy(arena, field);
}

struct line_count {
	struct str text;
	size_t count;
};

/* Lines are the same only if their paths also have the same start. */
static size_t *count_of(struct table *counts, struct arena *arena, const struct path_piece *start,
			struct str text)
{
	uintptr_t address = (uintptr_t)start;
	struct line_count *entry;
	struct buf key = {0};

	buf_add(&key, STR_OF_BYTES(address));
	buf_add(&key, text);
	entry = table_intern(counts, arena, buf_str(&key), sizeof(*entry));
	buf_free(&key);
	return &entry->count;
}

/*
 * A file that is reached under two names, as through a link, has its rows twice. That matters only
 * for appends, so each counts as often as it comes under any one name.
 */
static bool repeats_append(struct table *counts, struct arena *arena,
			   const struct path_piece *start, const struct row *row)
{
	struct str without_name = row->raw;
	size_t under_this_name;
	size_t *most;

	if (!str_ends(row->path, STR("/-")))
		return false;
	str_cut(&without_name, '\t');
	under_this_name = ++*count_of(counts, arena, start, row->raw);
	most = count_of(counts, arena, start,
			str_between(without_name.ptr - 1, without_name.ptr + without_name.len));
	if (under_this_name <= *most)
		return true;
	*most = under_this_name;
	return false;
}

static bool parse_rows(struct draft *draft, struct str lines, patch_row_list *patch_rows)
{
	struct buf scratch = {0};
	struct table appends = {0};
	bool ok = true;

	while (lines.len && ok) {
		const struct path_piece *start;
		struct str line = stored_row_take(&lines, &start);
		struct row row = {0};

		ok = row_parse(&row, line, &scratch, draft->error);
		row.file = make_lasting(draft->arena, line, row.file);
		row.path = make_lasting(draft->arena, line, row.path);
		row.tag = make_lasting(draft->arena, line, row.tag);
		row.value = make_lasting(draft->arena, line, row.value);
		/* Only a program that has seen where all comments belong writes such a row. */
		if (type_holds_spacing(row.type) && row.line == 0)
			draft_pin_comments(draft);
		if (ok && !repeats_append(&appends, draft->arena, start, &row))
			VEC_PUSH(*patch_rows, (struct patch_row){row, {start, row.path}});
	}
	buf_free(&scratch);
	return ok;
}

/* A new document that no row of data has named is none. */
static bool finish_documents(struct draft *draft)
{
	for (size_t doc = 0; draft->roots && doc < draft_count_documents(draft); doc++)
		if (!data_rows_finish(draft, draft->roots[doc]))
			return false;
	for (size_t i = 0; i < draft->new_roots.count; i++) {
		if (!data_rows_have_reached(draft->new_roots.at[i]))
			draft_remove(draft->new_roots.at[i]);
		if (!data_rows_finish(draft, draft->new_roots.at[i]))
			return false;
	}
	return true;
}

/* A row in conflict is no fault if it changes nothing, as when it is applied a second time. */
static bool check_conflicts(const struct draft *draft, patch_row_list *patch_rows, bool has_failed)
{
	for (size_t i = 0; i < patch_rows->count && !draft->options->force; i++) {
		const struct patch_row *patch_row = &patch_rows->at[i];

		if (patch_row->state == ROW_CONFLICT &&
		    (has_failed ||
		     intent_has(patch_row->node, INTENT_DIRTY | INTENT_REMOVED | INTENT_MOVED)))
			return conflicts_refuse(draft, patch_rows_at(patch_rows, i));
	}
	return !has_failed;
}

bool apply_rows(struct draft *draft, struct str lines, struct unchanged *unchanged,
		struct row_counts *counts)
{
	patch_row_list patch_rows = {0};
	bool ok = parse_rows(draft, lines, &patch_rows) && find_roots(draft, &patch_rows) &&
		  conflicts_classify(draft, &patch_rows);

	if (ok) {
		const struct replacement_value *replacements =
			replacement_rows_take(draft, &patch_rows, unchanged);

		ok = apply_in_stages(draft, &patch_rows, unchanged) && finish_documents(draft) &&
		     replacement_rows_settle(draft, replacements);
		ok = check_conflicts(draft, &patch_rows, !ok);
	}
	*counts = (struct row_counts){0};
	for (size_t i = 0; ok && i < patch_rows.count; i++) {
		counts->stale += patch_rows.at[i].state == ROW_STALE && !draft->options->force;
		counts->edits += patch_rows.at[i].state != ROW_STALE &&
				 patch_rows.at[i].state != ROW_UNCHANGED;
		counts->unstamped += patch_rows.at[i].state == ROW_UNSTAMPED;
	}
	free(patch_rows.at);
	buf_free(&patch_rows.joined.text);
	return ok;
}
