#include "merge/plan.h"

#include "format/lines.h"
#include "model/comments.h"

void plan_add_lines(struct buf *out, struct merge_plan *plan, const struct merge_entry *entry,
		    enum side side)
{
	const struct file_version *ours = plan->versions[OURS];
	const struct file_version *version = plan->versions[side];
	uint32_t our_value = source_resolve(&ours->source, entry->at[OURS].value);
	uint32_t value = source_resolve(&version->source, entry->at[side].value);
	struct span span = version->source.spans.at[value];
	bool is_indented = !version->format->root_is_table;

	version_add_fitted(out, str_slice(version->source.text, span.body, span.end),
			   is_indented ? version_margin(version, value, &plan->arena) : STR_NONE,
			   is_indented ? version_margin(ours, our_value, &plan->arena) : STR_NONE,
			   line_break(ours->source.text, ours->source.spans.at[our_value].body));
}

bool plan_has_our_kind(const struct merge_plan *plan, const struct merge_entry *entry,
		       enum side side)
{
	const struct file_version *ours = plan->versions[OURS];
	const struct file_version *version = plan->versions[side];
	const struct item *our_item = version_item(ours, entry->at[OURS].value);
	const struct item *item = version_item(version, entry->at[side].value);

	return item->type == our_item->type &&
	       str_equal(source_tag(&version->source, item), source_tag(&ours->source, our_item));
}

struct plan_comparison {
	struct merge_plan *plan;
	struct merge_entry *first_wrong;
};

/* The children of one collection of the result. */
struct found_children {
	child_list list;
	struct table by_key; /* filled once a key is not where it is planned */
	struct arena arena;
};

struct keyed_child {
	struct str key;
	const struct child *child;
};

static const struct child *find_child(const struct merge_plan *plan, struct found_children *found,
				      const struct merge_entry *entry, size_t place)
{
	const struct source *source = &plan->versions[RESULT]->source;
	enum side side = entry->takes_their_key ? THEIRS : OURS;
	const struct child *child = place < found->list.count ? &found->list.at[place] : NULL;
	struct keyed_child *keyed;
	struct str key;

	if (entry->at[side].key == NO_ITEM || !found->list.at)
		return child;
	key = source_key(&plan->versions[side]->source, entry->at[side].key);
	if (child && str_equal(source_key(source, child->key), key))
		return child;
	for (size_t i = found->by_key.count; i < found->list.count; i++) {
		keyed = ARENA_NEW(&found->arena, struct keyed_child);
		keyed->child = &found->list.at[i];
		keyed->key = source_key(source, keyed->child->key);
		table_add(&found->by_key, &found->arena, keyed);
	}
	keyed = table_find(&found->by_key, key);
	return keyed ? keyed->child : NULL;
}

static void compare(struct plan_comparison *comparison, struct merge_entry *entry,
		    const struct child *child);

/* Returns whether the result has just so many. Without `is_found`, it only clears their places. */
static bool compare_children(struct plan_comparison *comparison, struct merge_entry *parent,
			     bool is_found)
{
	const struct merge_plan *plan = comparison->plan;
	struct found_children found = {0};
	size_t count = 0;

	if (is_found)
		version_list_children(plan->versions[RESULT], parent->at[RESULT].value,
				      &found.list);
	for (uint32_t i = 0; i < parent->count; i++) {
		struct merge_entry *entry = &parent->children[i];

		if (entry->data != OUTCOME_DROPPED)
			compare(comparison, entry, find_child(plan, &found, entry, count++));
	}
	free(found.list.at);
	arena_free(&found.arena);
	return is_found && count == found.list.count;
}

static bool has_planned_lines(struct merge_plan *plan, const struct merge_entry *entry)
{
	struct buf lines = {0};
	bool same;

	if (plan_is_collection(plan, entry, RESULT))
		return false;
	plan_add_lines(&lines, plan, entry, RESULT);
	same = str_equal(buf_str(&lines), entry->lines);
	buf_free(&lines);
	return same;
}

static void compare(struct plan_comparison *comparison, struct merge_entry *entry,
		    const struct child *child)
{
	struct merge_plan *plan = comparison->plan;
	bool same = child != NULL;

	entry->at[RESULT] = child ? *child : (struct child){NO_ITEM, 0, NO_ITEM};
	if (entry->data == OUTCOME_CHILDREN)
		same = compare_children(comparison, entry,
					same && plan_has_our_kind(plan, entry, RESULT));
	else if (entry->data == OUTCOME_LINES)
		same = same && has_planned_lines(plan, entry);
	else if (same && entry->data != OUTCOME_ANY && !comparison->first_wrong)
		same = version_same_data(
			plan_value(plan, entry, entry->data == OUTCOME_OURS ? OURS : THEIRS),
			plan_value(plan, entry, RESULT));
	if (!same && !comparison->first_wrong)
		comparison->first_wrong = entry;
}

struct merge_entry *plan_compare(struct merge_plan *plan, const struct file_version *result)
{
	struct plan_comparison comparison = {plan};

	plan->versions[RESULT] = result;
	if (!compare_children(&comparison, &plan->stream, true) && !comparison.first_wrong)
		return &plan->stream;
	return comparison.first_wrong;
}

/* The first line is enough to know a comment by, and is the same however it is indented. */
static struct str first_line(const struct source *source, size_t comment)
{
	struct str text = comment_text(source, &source->comments.at[comment]);

	return str_trim(str_cut(&text, '\n'));
}

static void list_comments(struct table *table, struct arena *arena, const struct source *source)
{
	for (size_t i = 0; i < source->comments.count; i++)
		table_add_key(table, arena, first_line(source, i));
}

static bool is_new_comment(struct merge_plan *plan, struct str text)
{
	if (plan->base_comments.count == 0)
		list_comments(&plan->base_comments, &plan->arena, &plan->versions[BASE]->source);
	return text.len && !table_find(&plan->base_comments, text);
}

bool plan_has_new_comment(struct merge_plan *plan, enum side side, struct text_range range)
{
	const struct source *source = &plan->versions[side]->source;

	for (size_t i = comments_from(source, range.start);
	     i < source->comments.count && source->comments.at[i].start < range.end; i++)
		if (is_new_comment(plan, first_line(source, i)))
			return true;
	return false;
}

bool plan_keeps_new_comments(struct merge_plan *plan, enum side side)
{
	const struct source *source = &plan->versions[side]->source;
	struct table kept = {0};

	list_comments(&kept, &plan->arena, &plan->versions[RESULT]->source);
	for (size_t i = 0; i < source->comments.count; i++)
		if (!table_find(&kept, first_line(source, i)) &&
		    is_new_comment(plan, first_line(source, i)))
			return false;
	return true;
}

void plan_add_path(struct buf *path, const struct merge_plan *plan, const struct merge_entry *entry)
{
	enum side side = entry_is_in(entry, OURS) ? OURS : THEIRS;

	if (!entry->parent || !entry->parent->parent)
		return;
	plan_add_path(path, plan, entry->parent);
	buf_add_char(path, '/');
	expand_add_segment(path, &plan->versions[side]->source, &entry->at[side]);
}

void plan_free(struct merge_plan *plan)
{
	free(plan->disputes.at);
	arena_free(&plan->arena);
}
