#include "merge/moved_lines.h"

static enum side only_side(const struct merge_entry *entry)
{
	if (entry_is_in(entry, OURS) == entry_is_in(entry, THEIRS))
		return SIDE_COUNT;
	return entry_is_in(entry, OURS) ? OURS : THEIRS;
}

static struct str text_of(const struct merge_plan *plan, const struct merge_entry *entry,
			  enum side side)
{
	const struct file_version *version = plan->versions[side];
	struct text_range range = version_range(version, &entry->at[side]);
	size_t start = version->source.spans.at[entry->at[side].value].entry;

	range.start = start < range.start ? start : range.start;
	return version_slice(version, range);
}

/* Drops what a side has removed, and leaves the additions to git. False for any other dispute. */
static bool loosen(const struct merge_plan *plan, struct merge_entry *parent)
{
	for (uint32_t i = 0; i < parent->count; i++) {
		struct merge_entry *entry = &parent->children[i];
		bool is_old = entry_is_in(entry, BASE);

		if (only_side(entry) != SIDE_COUNT)
			entry->data = is_old ? OUTCOME_DROPPED : OUTCOME_ANY;
		else if (entry->is_disputed && (is_old || !plan_has_our_kind(plan, entry, THEIRS) ||
						!plan_is_collection(plan, entry, OURS)))
			return false;
		else if (entry->is_disputed)
			entry->data = OUTCOME_ANY;
		if (entry->data == OUTCOME_CHILDREN && !loosen(plan, entry))
			return false;
	}
	return true;
}

/* The lines of one side's new entries. */
struct added_lines {
	struct table all;
	struct table edited; /* of the entries that git has changed */
	bool has_grown;      /* git has put other lines into one of those */
};

/* Without its margin, and without a comma, which depends on what follows. */
static struct str cut_line(struct str *text)
{
	struct str line = str_trim(str_cut(text, '\n'));

	line.len -= str_ends(line, STR(","));
	return line;
}

static void add_lines(struct merge_plan *plan, struct table *lines, struct str text)
{
	while (text.len)
		table_add_key(lines, &plan->arena, cut_line(&text));
}

/* Bytes count, and not lines, since it is the short lines that unrelated entries share. */
static double share_among(struct str text, const struct table *lines)
{
	size_t found = 0;
	size_t all = 0;

	while (text.len) {
		struct str line = cut_line(&text);

		all += line.len;
		found += table_find(lines, line) ? line.len : 0;
	}
	return all ? (double)found / (double)all : 0;
}

static void list_added_lines(struct merge_plan *plan, const struct merge_entry *parent,
			     enum side side, struct added_lines *lines)
{
	for (uint32_t i = 0; i < parent->count; i++) {
		const struct merge_entry *entry = &parent->children[i];

		if (entry->data == OUTCOME_CHILDREN)
			list_added_lines(plan, entry, side, lines);
		if (entry->data != OUTCOME_ANY || only_side(entry) != side)
			continue;
		add_lines(plan, &lines->all, text_of(plan, entry, side));
		if (version_same_data(plan_value(plan, entry, side),
				      plan_value(plan, entry, RESULT)))
			continue;
		add_lines(plan, &lines->edited, text_of(plan, entry, side));
		lines->has_grown |=
			text_of(plan, entry, RESULT).len >= text_of(plan, entry, side).len ||
			share_among(text_of(plan, entry, RESULT), &lines->edited) < 1;
	}
}

/*
 * Each entry whose removal is disputed must live on in a new one, either as it was or with the
 * other side's edit already made. Without such an entry, a new one may only have lost lines, which
 * one side has moved into it and the other has removed.
 */
static bool explains_removals(struct merge_plan *plan, enum side side)
{
	struct added_lines lines = {0};
	bool has_removal = false;

	list_added_lines(plan, &plan->stream, side, &lines);
	for (size_t i = 0; i < plan->disputes.count; i++) {
		const struct merge_entry *entry = plan->disputes.at[i];

		if (!entry_is_in(entry, BASE) || entry_is_in(entry, side))
			continue;
		if (share_among(text_of(plan, entry, BASE), &lines.edited) <= 0.5 &&
		    share_among(text_of(plan, entry, side_opposite(side)), &lines.all) <= 0.5)
			return false;
		has_removal = true;
	}
	return has_removal || !lines.has_grown;
}

bool moved_lines_explain(struct merge_plan *plan, const struct file_version *result)
{
	/* The lines that an alias is written on say nothing about its data. */
	return !result->source.has_aliases && loosen(plan, &plan->stream) &&
	       !plan_compare(plan, result) && explains_removals(plan, OURS) &&
	       explains_removals(plan, THEIRS);
}
