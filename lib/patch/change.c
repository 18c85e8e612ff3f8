#include "patch/change.h"

#include "edit/aliases.h"
#include "edit/assemble.h"
#include "edit/reorder.h"
#include "edit/verify.h"
#include "patch/apply_rows.h"

static struct str lasting(struct change *change, struct str line, struct str field)
{
	bool is_in_line = field.ptr >= line.ptr && field.ptr <= line.ptr + line.len;

	return is_in_line ? field : arena_copy(&change->arena, field);
}

static bool read_asks(struct change *change, patch_row_list *patch_rows)
{
	struct buf scratch = {0};
	bool ok = true;

	for (struct str rest = change->rows; rest.len && ok;) {
		struct str line = str_cut(&rest, '\n');
		struct patch_row patch_row = {0};

		ok = row_parse(&patch_row.row, line, &scratch, change->error);
		patch_row.row.file = lasting(change, line, patch_row.row.file);
		patch_row.row.path = lasting(change, line, patch_row.row.path);
		patch_row.row.tag = lasting(change, line, patch_row.row.tag);
		patch_row.row.value = lasting(change, line, patch_row.row.value);
		change->has_unstamped |= !patch_row.row.stamp;
		VEC_PUSH(*patch_rows, patch_row);
	}
	buf_free(&scratch);
	return ok;
}

static bool settle(struct draft *draft, struct node *root)
{
	if (!intent_has(root, DRAFT_TOUCHED))
		return true;
	if (!order_settle(draft, root))
		return false;
	return !draft->source->has_aliases || intent_has(root, INTENT_ADDED) ||
	       !intent_has(root, INTENT_DIRTY) || sharing_resolve(draft, root);
}

static bool settle_all(struct draft *draft)
{
	for (size_t doc = 0; draft->roots && doc < draft_count_documents(draft); doc++)
		if (!settle(draft, draft->roots[doc]))
			return false;
	for (size_t i = 0; i < draft->new_roots.count; i++) {
		struct node *root = draft->new_roots.at[i];

		/* A new document that no row of data has named is none. */
		if (!intent_has(root, DRAFT_DECIDED))
			draft_remove(root);
		if (!settle(draft, root))
			return false;
	}
	return true;
}

/* A row in conflict is no fault if it changes nothing, as when it is applied a second time. */
static bool check_conflicts(struct change *change, const struct draft *draft,
			    const patch_row_list *patch_rows, bool has_failed)
{
	for (size_t i = 0; i < patch_rows->count && !draft->options->force; i++) {
		const struct patch_row *patch_row = &patch_rows->at[i];

		change->stale_rows += patch_row->state == ROW_STALE;
		if (patch_row->state == ROW_CONFLICT &&
		    (has_failed ||
		     intent_has(patch_row->node, INTENT_DIRTY | INTENT_REMOVED | INTENT_MOVED)))
			return conflicts_refuse(draft, patch_row);
	}
	return !has_failed;
}

static bool plan(struct change *change, struct draft *draft, range_list *ranges)
{
	patch_row_list patch_rows = {0};
	bool ok = read_asks(change, &patch_rows) && apply_find_roots(draft, &patch_rows);

	if (ok) {
		conflicts_classify(draft, &patch_rows);
		ok = apply_all(draft, &patch_rows, change->unchanged) && settle_all(draft) &&
		     stream_plan(draft, ranges);
		ok = check_conflicts(change, draft, &patch_rows, !ok);
	}
	free(patch_rows.at);
	return ok;
}

/* An empty file is valid TOML, but nothing says that it is meant to be. */
static bool check_format_is_known(const struct change *change)
{
	return change->creates || change->format != &toml_format ||
	       change->source->items.count > 1 || format_of_name(change->name) ||
	       FAIL(change->error, change->name, 0,
		    "the file has neither a known suffix nor any data, so its format is not known");
}

/* What follows a front matter stays as it is, and must still follow it. */
static bool add_rest(struct change *change)
{
	size_t front = change->new_text.len;

	if (!change->format->front)
		return true;
	buf_add(&change->new_text, str_skip(change->old_text, change->source->text.len));
	return change->format->front(buf_str(&change->new_text)).len == front ||
	       FAIL(change->error, change->name, 0, "%s",
		    change->source->text.len
			    ? "the front matter would not end where it should"
			    : "the file has no front matter between two --- lines");
}

bool change_compute(struct change *change)
{
	struct draft draft = {change->options, change->name,   change->format, change->source,
			      change->creates, &change->arena, change->error};
	range_list ranges = {0};
	bool ok;

	text_edits_clear(&change->edits);
	arena_reset(&change->arena);
	change->stale_rows = 0;
	change->has_unstamped = false;
	change->parsed_again.wants_spans = true;
	change->parsed_again.threads = change->source->threads;
	ok = plan(change, &draft, &ranges) && (ranges.count == 0 || check_format_is_known(change));
	for (size_t i = 0; i < ranges.count && ok; i++)
		ok = assemble_stretch(&draft, &ranges.at[i], &change->edits);
	if (ok && ranges.count)
		ok = verify_edits(&draft, &ranges, &change->edits, &change->new_text,
				  &change->parsed_again) &&
		     add_rest(change);
	stream_free(&ranges);
	draft_free(&draft);
	return ok;
}

void change_free(struct change *change)
{
	text_edits_free(&change->edits);
	buf_free(&change->new_text);
	arena_free(&change->arena);
	source_free(&change->parsed_again);
}
