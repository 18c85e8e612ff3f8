#include "merge/carry_text.h"

#include "format/lines.h"
#include "model/comments.h"

struct carrier {
	struct merge_plan *plan;
	enum merge_method method;
	struct text_edits *edits;
	struct buf text;
};

typedef const struct comment *comment_finder(const struct file_version *version, uint32_t value);

static bool is_written_in(const struct merge_entry *entry, enum side side)
{
	return entry_is_in(entry, side) && !entry->at[side].borrowed;
}

static const struct comment *on_first_line(const struct file_version *version, uint32_t value)
{
	const struct source *source = &version->source;

	if (!version_has_lines(version, value))
		return version_end_comment(version, value);
	return source->items.at[value].flags & ITEM_COMMENTED
		       ? comments_ending_line(source, source->spans.at[value].entry)
		       : NULL;
}

static const struct comment *on_last_line(const struct file_version *version, uint32_t value)
{
	return version_has_lines(version, value) ? version_end_comment(version, value) : NULL;
}

/* With the blanks before it; empty if there is none. */
static struct str comment_of(const struct merge_plan *plan, const struct merge_entry *entry,
			     enum side side, comment_finder *find)
{
	const struct file_version *version = plan->versions[side];
	const struct comment *comment =
		is_written_in(entry, side) ? find(version, entry->at[side].value) : NULL;

	if (!comment)
		return STR_NONE;
	return str_slice(version->source.text,
			 skip_blanks_back(version->source.text, comment->start), comment->end);
}

static struct str merge_comment(struct merge_plan *plan, struct merge_entry *entry,
				comment_finder *find)
{
	struct str ours = comment_of(plan, entry, OURS, find);
	struct str base = comment_of(plan, entry, BASE, find);
	struct str theirs = comment_of(plan, entry, THEIRS, find);

	if (str_equal(ours, base))
		return theirs;
	if (str_equal(str_trim(theirs), str_trim(base)) ||
	    str_equal(str_trim(theirs), str_trim(ours)))
		return ours;
	if (str_equal(str_trim(ours), str_trim(base)))
		return theirs;
	return plan_dispute(plan, entry) == OURS ? ours : theirs;
}

/* Makes `wanted` the comment in place of the present one, or else at `at` if that ends a line. */
static void set_comment(struct carrier *carrier, struct str present, struct str wanted, size_t at)
{
	struct str text = carrier->plan->versions[RESULT]->source.text;

	if (str_equal(present, wanted))
		return;
	if (present.len)
		at = (size_t)(present.ptr - text.ptr);
	else if (skip_blanks(text, at) != line_end(text, at))
		return;
	text_edits_replace(carrier->edits, at, at + present.len, wanted);
}

static void set_end_comment(struct carrier *carrier, const struct merge_entry *entry,
			    struct str wanted)
{
	const struct file_version *result = carrier->plan->versions[RESULT];
	uint32_t value = entry->at[RESULT].value;

	set_comment(carrier, comment_of(carrier->plan, entry, RESULT, version_end_comment), wanted,
		    version_is_block(result, value) ? version_range(result, &entry->at[RESULT]).end
						    : version_after_value(result, value));
}

static void carry_comments(struct carrier *carrier, struct merge_entry *entry)
{
	struct merge_plan *plan = carrier->plan;
	const struct file_version *result = plan->versions[RESULT];
	uint32_t value = entry->at[RESULT].value;
	size_t start = result->source.spans.at[value].entry;
	struct str first = merge_comment(plan, entry, on_first_line);
	struct str last = merge_comment(plan, entry, on_last_line);
	struct str present = comment_of(plan, entry, RESULT, on_first_line);

	if (!version_has_lines(result, value)) {
		set_end_comment(carrier, entry, first.len ? first : last);
		return;
	}
	if (present.len || (first.len && !comments_ending_line(&result->source, start)))
		set_comment(carrier, present, first, line_end(result->source.text, start));
	if (!version_is_block(result, value))
		set_end_comment(carrier, entry, last);
}

/* Adds text of the side's entry, indented for the result's. A TOML string must stay as it is. */
static void add_fitted(struct carrier *carrier, const struct merge_entry *entry, enum side side,
		       struct str text)
{
	struct merge_plan *plan = carrier->plan;
	const struct file_version *result = plan->versions[RESULT];
	uint32_t value = entry->at[RESULT].value;
	bool is_indented = !result->format->root_is_table;

	carrier->text.len = 0;
	if (!str_has(text, '\n')) {
		buf_add(&carrier->text, text);
		return;
	}
	version_add_fitted(&carrier->text, text,
			   is_indented ? version_margin(plan->versions[side], entry->at[side].value,
							&plan->arena)
				       : STR_NONE,
			   is_indented ? version_margin(result, value, &plan->arena) : STR_NONE,
			   line_break(result->source.text, result->source.spans.at[value].entry));
}

/* Their value as it is written, but with this comment on the first of its several lines. */
static struct str their_lines(struct merge_plan *plan, const struct merge_entry *entry,
			      struct str comment)
{
	const struct file_version *theirs = plan->versions[THEIRS];
	struct str text = version_slice(theirs, version_range(theirs, &entry->at[THEIRS]));
	struct str present = comment_of(plan, entry, THEIRS, on_first_line);
	size_t end = line_end(text, 0);
	struct buf changed = {0};

	if (str_equal(present, comment) || present.len > end)
		return text;
	buf_add(&changed, (struct str){text.ptr, end - present.len});
	buf_add(&changed, comment);
	buf_add(&changed, str_skip(text, end));
	return arena_take(&plan->arena, &changed);
}

static void carry_value(struct carrier *carrier, struct merge_entry *entry)
{
	struct merge_plan *plan = carrier->plan;
	const struct file_version *theirs = plan->versions[THEIRS];
	const struct file_version *result = plan->versions[RESULT];
	bool has_lines = version_has_lines(theirs, entry->at[THEIRS].value);
	struct text_range range = version_range(result, &entry->at[RESULT]);
	struct str first = merge_comment(plan, entry, on_first_line);
	struct str last = merge_comment(plan, entry, on_last_line);

	add_fitted(carrier, entry, THEIRS,
		   has_lines ? their_lines(plan, entry, first)
			     : version_slice(theirs, version_range(theirs, &entry->at[THEIRS])));
	if (!str_equal(buf_str(&carrier->text), version_slice(result, range)))
		text_edits_replace(carrier->edits, range.start, range.end, buf_str(&carrier->text));
	if (version_is_block(theirs, entry->at[THEIRS].value))
		last = STR_NONE;
	set_end_comment(carrier, entry, first.len && !has_lines ? first : last);
}

static void carry_lines(struct carrier *carrier, struct merge_entry *entry)
{
	const struct source *source = &carrier->plan->versions[RESULT]->source;
	struct span span = source->spans.at[entry->at[RESULT].value];

	if (source->items.at[entry->at[RESULT].value].flags & ITEM_ALIAS)
		return;
	add_fitted(carrier, entry, OURS, entry->lines);
	text_edits_replace(carrier->edits, span.body, span.end, buf_str(&carrier->text));
	if (!version_is_block(carrier->plan->versions[RESULT], entry->at[RESULT].value))
		set_end_comment(carrier, entry, merge_comment(carrier->plan, entry, on_last_line));
}

static struct text_range key_range(const struct merge_plan *plan, const struct merge_entry *entry,
				   enum side side)
{
	struct span span = plan->versions[side]->source.spans.at[entry->at[side].key];

	return (struct text_range){span.start, span.end};
}

static struct str key_text(const struct merge_plan *plan, const struct merge_entry *entry,
			   enum side side)
{
	return version_slice(plan->versions[side], key_range(plan, entry, side));
}

static bool is_their_key_text(const struct merge_plan *plan, const struct merge_entry *entry)
{
	if (entry->at[RESULT].key == NO_ITEM || !is_written_in(entry, THEIRS))
		return false;
	return entry->takes_their_key ||
	       (is_written_in(entry, BASE) && is_written_in(entry, OURS) &&
		str_equal(key_text(plan, entry, OURS), key_text(plan, entry, BASE)));
}

/* A key gets the quotes that they gave it, and none that the edit engine would add. */
static void carry_key(struct carrier *carrier, const struct merge_entry *entry)
{
	const struct merge_plan *plan = carrier->plan;

	if (is_their_key_text(plan, entry) &&
	    !str_equal(key_text(plan, entry, THEIRS), key_text(plan, entry, RESULT)))
		text_edits_replace(carrier->edits, key_range(plan, entry, RESULT).start,
				   key_range(plan, entry, RESULT).end,
				   key_text(plan, entry, THEIRS));
}

bool merges_text_of_children(const struct merge_plan *plan, const struct merge_entry *entry)
{
	for (enum side side = OURS; side < SIDE_COUNT; side++)
		if (side != BASE && (side != THEIRS || entry_is_in(entry, side)) &&
		    (!is_written_in(entry, side) ||
		     !item_is_collection(
			     &plan->versions[side]->source.items.at[entry->at[side].value])))
			return false;
	return entry->text == OUTCOME_CHILDREN;
}

/* The edit engine copies new entries well, but expands their aliases. */
static bool takes_their_text(const struct carrier *carrier, const struct merge_entry *entry)
{
	const struct merge_plan *plan = carrier->plan;

	return entry->text == OUTCOME_THEIRS && carrier->method != METHOD_NODES_ONLY &&
	       (entry_is_in(entry, OURS) || plan->versions[THEIRS]->source.has_aliases) &&
	       their_text_fits(plan, entry, RESULT);
}

static void carry_children(struct carrier *carrier, struct merge_entry *parent)
{
	for (uint32_t i = 0; i < parent->count; i++) {
		struct merge_entry *entry = &parent->children[i];
		bool is_shared = is_written_in(entry, OURS) && is_written_in(entry, THEIRS);

		if (entry->data == OUTCOME_DROPPED || !is_written_in(entry, RESULT))
			continue;
		if (carrier->method != METHOD_NODES_ONLY || !entry_is_in(entry, OURS))
			carry_key(carrier, entry);
		if (takes_their_text(carrier, entry))
			carry_value(carrier, entry);
		else if (is_shared && entry->text != OUTCOME_LINES)
			carry_comments(carrier, entry);
		if (entry->text == OUTCOME_LINES)
			carry_lines(carrier, entry);
		else if (merges_text_of_children(carrier->plan, entry))
			carry_children(carrier, entry);
	}
}

void carry_text(struct merge_plan *plan, enum merge_method method, struct text_edits *edits)
{
	struct carrier carrier = {plan, method, edits};

	carry_children(&carrier, &plan->stream);
	buf_free(&carrier.text);
}
