#include "merge/decide.h"

#include "format/lines.h"
#include "merge/line_merge.h"
#include "merge/match_entries.h"
#include "merge/orphaned_aliases.h"
#include "model/comments.h"

static void settle(struct merge_entry *entry, enum entry_outcome outcome)
{
	entry->data = entry->text = outcome;
}

static bool is_as_in_base(const struct merge_plan *plan, const struct merge_entry *entry,
			  enum side side, bool (*same)(struct value_at, struct value_at))
{
	return entry_is_in(entry, BASE) &&
	       same(plan_value(plan, entry, side), plan_value(plan, entry, BASE));
}

static bool have_same_key(const struct merge_plan *plan, const struct merge_entry *entry,
			  enum side a, enum side b)
{
	return entry->at[a].key == NO_ITEM ||
	       str_equal(source_key(&plan->versions[a]->source, entry->at[a].key),
			 source_key(&plan->versions[b]->source, entry->at[b].key));
}

/* Whether the side has written a comment in the entry, right above it, or at its end. */
static bool has_new_comment(struct merge_plan *plan, const struct merge_entry *entry,
			    enum side side)
{
	const struct file_version *version = plan->versions[side];
	uint32_t value = entry->at[side].value;
	const struct comment *last = version_end_comment(version, value);
	struct text_range range = version_range(version, &entry->at[side]);
	size_t start = version->source.spans.at[value].entry;

	range.start = comments_above(&version->source, start < range.start ? start : range.start,
				     SIZE_MAX);
	range.end = last ? last->end : range.end;
	return plan_has_new_comment(plan, side, range);
}

/* It counts too if the side has written out what the base had only through a merge key. */
static bool is_edited(struct merge_plan *plan, const struct merge_entry *entry, enum side side)
{
	return entry->is_moved || (entry->at[BASE].borrowed && !entry->at[side].borrowed) ||
	       !is_as_in_base(plan, entry, side, version_same_data) ||
	       !have_same_key(plan, entry, side, BASE) || has_new_comment(plan, entry, side);
}

/* The side has added the entry, or else the other side has removed it. */
static void decide_one_sided(struct merge_plan *plan, struct merge_entry *entry, enum side side)
{
	bool is_old = entry_is_in(entry, BASE);
	bool is_kept = !is_old;

	if (is_old ? is_edited(plan, entry, side) : entry->is_rival)
		is_kept = plan_dispute(plan, entry) == side;
	entry->takes_their_key = side == THEIRS;
	settle(entry, is_kept ? outcome_of(side) : OUTCOME_DROPPED);
}

static bool sides_agree(const struct merge_plan *plan, const struct merge_entry *entry)
{
	return version_same_data(plan_value(plan, entry, OURS), plan_value(plan, entry, THEIRS));
}

/* In TOML, what has only its entries' headers, as `tool` has in `[tool.black]` or `[[tool]]`. */
static bool is_implied(const struct merge_plan *plan, const struct merge_entry *entry,
		       enum side side)
{
	const struct file_version *version = plan->versions[side];
	uint32_t value = entry->at[side].value;

	return entry->parent->parent && version->format->scatters &&
	       source_starts_with_child(&version->source, value) &&
	       str_at(version->source.text, version->source.spans.at[value].entry) == '[';
}

/*
 * A new key with two values is a conflict, even if they are mappings. Only a file that both sides
 * have made or filled, and a table that one of them merely implies, is merged as if it had been an
 * empty collection.
 */
static bool has_children_to_merge(const struct merge_plan *plan, struct merge_entry *entry)
{
	bool starts_empty = !entry->parent->parent && entry->parent->count == 1;

	if (!plan_is_collection(plan, entry, OURS) || !plan_has_our_kind(plan, entry, THEIRS))
		return false;
	if (entry_is_in(entry, BASE) && plan_has_our_kind(plan, entry, BASE))
		return true;
	if (entry_is_in(entry, BASE) &&
	    version_item(plan->versions[BASE], entry->at[BASE].value)->type != TYPE_NULL)
		starts_empty = false;
	if (!entry_is_in(entry, BASE) &&
	    (is_implied(plan, entry, OURS) || is_implied(plan, entry, THEIRS)))
		starts_empty = true;
	if (!starts_empty && !sides_agree(plan, entry))
		return false;
	entry->at[BASE].value = NO_ITEM;
	return true;
}

static bool is_written_on_lines(const struct merge_plan *plan, const struct merge_entry *entry,
				enum side side)
{
	const struct source *source = &plan->versions[side]->source;
	struct span span = source->spans.at[source_resolve(source, entry->at[side].value)];

	return !plan_is_collection(plan, entry, side) && plan_has_our_kind(plan, entry, side) &&
	       str_has(str_slice(source->text, span.body, span.end), '\n');
}

/* A script in a block scalar is merged as git would merge it. */
static bool merge_lines(struct merge_plan *plan, struct merge_entry *entry)
{
	struct line_merge merge = {.name = plan->name};
	struct buf text = {0};
	int status;

	for (enum side side = OURS; side <= THEIRS; side++) {
		text.len = 0;
		plan_add_lines(&text, plan, entry, side);
		buf_add(&text, line_break(buf_str(&text), 0));
		merge.texts[side] = arena_copy(&plan->arena, buf_str(&text));
	}
	status = line_merge(&merge, &text, plan->error);
	if (status > 0) {
		merge.option = plan_dispute(plan, entry) == OURS ? "--ours" : "--theirs";
		status = line_merge(&merge, &text, plan->error);
	}
	if (text.len)
		text.len -= line_break(buf_str(&text), text.len - 1).len;
	entry->lines = arena_copy(&plan->arena, buf_str(&text));
	settle(entry, OUTCOME_LINES);
	buf_free(&text);
	return status >= 0;
}

/* Whether the side's value can give way to the other's: it has at most been respelled. */
static bool gives_way(struct merge_plan *plan, const struct merge_entry *entry, enum side side)
{
	return is_as_in_base(plan, entry, side, version_same_data) &&
	       !(plan_is_collection(plan, entry, side) &&
		 plan_has_new_comment(plan, side,
				      version_range(plan->versions[side], &entry->at[side])));
}

static bool decide_whole_value(struct merge_plan *plan, struct merge_entry *entry)
{
	if (sides_agree(plan, entry) || gives_way(plan, entry, THEIRS))
		settle(entry, OUTCOME_OURS);
	else if (gives_way(plan, entry, OURS))
		settle(entry, OUTCOME_THEIRS);
	else if (entry_is_in(entry, BASE) && is_written_on_lines(plan, entry, OURS) &&
		 is_written_on_lines(plan, entry, BASE) && is_written_on_lines(plan, entry, THEIRS))
		return merge_lines(plan, entry);
	else
		settle(entry, outcome_of(plan_dispute(plan, entry)));
	return true;
}

static bool decide_children(struct merge_plan *plan, struct merge_entry *parent);

/* A TOML table with a header has no one piece of text that could be taken over. */
static bool is_table(const struct merge_plan *plan, const struct merge_entry *entry, enum side side)
{
	return plan->versions[side]->format->scatters &&
	       version_is_block(plan->versions[side], entry->at[side].value);
}

static bool decide_value(struct merge_plan *plan, struct merge_entry *entry)
{
	bool has_one_text = !is_table(plan, entry, OURS) && !is_table(plan, entry, THEIRS);
	bool ok = true;

	if (is_as_in_base(plan, entry, THEIRS, version_identical) ||
	    version_identical(plan_value(plan, entry, OURS), plan_value(plan, entry, THEIRS))) {
		settle(entry, OUTCOME_OURS);
		return true;
	}
	if (has_one_text && is_as_in_base(plan, entry, OURS, version_identical))
		settle(entry, OUTCOME_THEIRS);
	else if (has_children_to_merge(plan, entry))
		ok = decide_children(plan, entry);
	else
		ok = decide_whole_value(plan, entry);
	if (is_as_in_base(plan, entry, THEIRS, version_same_text))
		entry->text = OUTCOME_OURS;
	else if (has_one_text && !entry->is_disputed &&
		 is_as_in_base(plan, entry, OURS, version_same_text))
		entry->text = OUTCOME_THEIRS;
	return ok;
}

/* An implied table goes with its last entry, which says nothing against those that we add. */
static bool is_emptied_by_them(const struct merge_plan *plan, const struct merge_entry *entry)
{
	return !entry_is_in(entry, THEIRS) && entry_is_in(entry, BASE) &&
	       is_implied(plan, entry, BASE) && is_implied(plan, entry, OURS) &&
	       plan_has_our_kind(plan, entry, BASE) && have_same_key(plan, entry, OURS, BASE) &&
	       !is_as_in_base(plan, entry, OURS, version_same_data);
}

static bool decide_emptied(struct merge_plan *plan, struct merge_entry *entry)
{
	bool ok = decide_children(plan, entry);

	for (uint32_t i = 0; i < entry->count; i++)
		if (entry->children[i].data != OUTCOME_DROPPED)
			return ok;
	settle(entry, OUTCOME_DROPPED);
	return ok;
}

static bool decide(struct merge_plan *plan, struct merge_entry *entry)
{
	if (is_emptied_by_them(plan, entry))
		return decide_emptied(plan, entry);
	if (!entry_is_in(entry, OURS) || !entry_is_in(entry, THEIRS)) {
		decide_one_sided(plan, entry, entry_is_in(entry, OURS) ? OURS : THEIRS);
		return true;
	}
	if (!have_same_key(plan, entry, OURS, THEIRS) && !have_same_key(plan, entry, THEIRS, BASE))
		entry->takes_their_key = have_same_key(plan, entry, OURS, BASE) ||
					 plan_dispute(plan, entry) == THEIRS;
	return decide_value(plan, entry);
}

static bool decide_children(struct merge_plan *plan, struct merge_entry *parent)
{
	settle(parent, OUTCOME_CHILDREN);
	match_entries(plan, parent);
	for (uint32_t i = 0; i < parent->count; i++)
		if (!decide(plan, &parent->children[i]))
			return false;
	return true;
}

bool decide_plan(struct merge_plan *plan)
{
	for (int side = 0; side < SIDE_COUNT; side++)
		plan->stream.at[side] = (struct child){NO_ITEM, 0, STREAM_ITEM};
	if (!decide_children(plan, &plan->stream))
		return false;
	orphaned_aliases_find(plan);
	return true;
}
