#include "metrics/finding_baseline.h"

#include "model/expect_shape.h"
#include "row/path.h"

/* The key for a part of the owner that does not apply. */
#define NO_OWNER STR("(none)")

enum { OWNER_PARTS = 3 };

static struct str key_for(struct str part)
{
	return part.len ? part : NO_OWNER;
}

static struct baseline_entry *entry_for(struct finding_baseline *baseline,
					struct finding_owner owner, enum lint_rule rule)
{
	struct str *const parts[] = {&owner.architecture, &owner.table, &owner.metric};
	size_t known = baseline->by_key.count;
	struct baseline_entry *entry;

	buf_set(&baseline->key, STR_OF_BYTES(rule));
	for (size_t i = 0; i < OWNER_PARTS; i++) {
		if (parts[i]->len == 0 || str_equal(*parts[i], NO_OWNER))
			*parts[i] = STR_NONE;
		buf_add(&baseline->key, STR_OF_BYTES(parts[i]->len));
		buf_add(&baseline->key, *parts[i]);
	}
	entry = table_intern(&baseline->by_key, &baseline->arena, buf_str(&baseline->key),
			     sizeof(*entry));
	if (baseline->by_key.count == known)
		return entry;
	for (size_t i = 0; i < OWNER_PARTS; i++)
		*parts[i] = arena_copy(&baseline->arena, *parts[i]);
	entry->owner = owner;
	entry->rule = rule;
	VEC_PUSH(baseline->entries, entry);
	return entry;
}

static bool read_entry(struct finding_baseline *baseline, const struct shape_check *shape,
		       const struct node *count)
{
	struct arena *arena = &baseline->arena;
	const struct node *metric = count->parent;
	struct finding_owner owner = {node_key_text(arena, metric->parent->parent),
				      node_key_text(arena, metric->parent),
				      node_key_text(arena, metric)};
	struct baseline_entry *entry =
		entry_for(baseline, owner, str_lookup(node_key(count), lint_rule_names));

	entry->line = count->line;
	return (str_to_u32(node_value(count), &entry->accepted) && entry->accepted) ||
	       SHAPE_FAIL(shape, count, "expected the number of findings that are accepted");
}

static bool read_level(struct finding_baseline *baseline, const struct shape_check *shape,
		       const struct node *node, size_t depth)
{
	static const char *const levels[] = {"a baseline", "an architecture of a baseline",
					     "a table of a baseline", "a metric of a baseline"};

	if (depth == OWNER_PARTS ? !expect_keys(shape, node, lint_rule_names, levels[depth])
				 : !expect_type(shape, node, TYPE_MAP, levels[depth]))
		return false;
	FOR_CHILDREN (child, node)
		if (depth == OWNER_PARTS ? !read_entry(baseline, shape, child)
					 : !read_level(baseline, shape, child, depth + 1))
			return false;
	return true;
}

bool finding_baseline_read(struct finding_baseline *baseline, struct str file,
			   const struct node *root, struct error *error)
{
	for (size_t i = 0; i < baseline->entries.count; i++)
		baseline->entries.at[i]->accepted = baseline->entries.at[i]->line = 0;
	return read_level(baseline, &(struct shape_check){file, error}, root, 0);
}

void finding_baseline_count(struct finding_baseline *baseline, const struct finding *finding)
{
	entry_for(baseline, finding->owner, finding->rule)->found++;
}

bool finding_baseline_accepts(struct finding_baseline *baseline, const struct finding *finding)
{
	const struct baseline_entry *entry = entry_for(baseline, finding->owner, finding->rule);

	return entry->found <= entry->accepted;
}

static uint32_t needed(const struct finding_baseline *baseline, const struct baseline_entry *entry)
{
	if (entry->found >= entry->accepted || baseline->was_checked(baseline->context, entry))
		return entry->found;
	return entry->accepted;
}

void finding_baseline_report_unneeded(const struct finding_baseline *baseline,
				      struct findings *findings)
{
	for (size_t i = 0; i < baseline->entries.count; i++) {
		const struct baseline_entry *entry = baseline->entries.at[i];
		const struct finding_owner *owner = &entry->owner;
		struct buf *text;

		if (needed(baseline, entry) >= entry->accepted)
			continue;
		text = findings_begin(findings);
		buf_printf(text, "%.*s, %.*s, %.*s, %s: ", STR_ARG(key_for(owner->architecture)),
			   STR_ARG(key_for(owner->table)), STR_ARG(key_for(owner->metric)),
			   lint_rule_names[entry->rule]);
		if (entry->found)
			buf_printf(text, "the entry accepts %u findings, but needs only %u",
				   entry->accepted, entry->found);
		else
			buf_add_cstr(text, "the entry is no longer needed");
		findings_end(findings, LINT_BASELINE, entry->line);
	}
}

/* Ids come first, in the order of their numbers. */
static int compare_tables(struct str a, struct str b)
{
	if (str_is_digits(a) != str_is_digits(b))
		return str_is_digits(a) ? -1 : 1;
	if (str_is_digits(a) && a.len != b.len)
		return a.len < b.len ? -1 : 1;
	return str_compare(a, b);
}

static int compare_entries(const void *left, const void *right)
{
	const struct baseline_entry *a = *(const struct baseline_entry *const *)left;
	const struct baseline_entry *b = *(const struct baseline_entry *const *)right;
	int order = str_compare(a->owner.architecture, b->owner.architecture);

	if (order == 0)
		order = compare_tables(a->owner.table, b->owner.table);
	if (order == 0)
		order = str_compare(a->owner.metric, b->owner.metric);
	return order ? order : strcmp(lint_rule_names[a->rule], lint_rule_names[b->rule]);
}

static void put_entry(struct finding_baseline *baseline, struct node *node,
		      const struct baseline_entry *entry, uint32_t count, bool has_typed_keys)
{
	const struct str keys[] = {entry->owner.architecture, entry->owner.table,
				   entry->owner.metric, str_from(lint_rule_names[entry->rule])};
	struct buf *text = &baseline->key;

	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		bool is_id =
			has_typed_keys && i == 1 && str_is_digits(keys[i]) && keys[i].ptr[0] != '0';

		if (node->type != TYPE_MAP)
			node_set(&baseline->arena, node, TYPE_MAP, STR_NONE, STR_NONE);
		text->len = 0;
		segment_encode(text, key_for(keys[i]), is_id);
		node = node_ensure(&baseline->arena, node, buf_str(text));
	}
	text->len = 0;
	buf_add_number(text, count);
	node_set(&baseline->arena, node, TYPE_INT, STR_NONE, buf_str(text));
}

struct node *finding_baseline_updated(struct finding_baseline *baseline, bool has_typed_keys)
{
	struct node *root = node_new(&baseline->arena, STR_NONE, 0);

	node_set(&baseline->arena, root, TYPE_MAP, STR_NONE, STR_NONE);
	if (baseline->entries.count)
		qsort(baseline->entries.at, baseline->entries.count,
		      sizeof(struct baseline_entry *), compare_entries);
	for (size_t i = 0; i < baseline->entries.count; i++) {
		uint32_t count = needed(baseline, baseline->entries.at[i]);

		if (count)
			put_entry(baseline, root, baseline->entries.at[i], count, has_typed_keys);
	}
	return root;
}

void finding_baseline_free(struct finding_baseline *baseline)
{
	free(baseline->entries.at);
	buf_free(&baseline->key);
	arena_free(&baseline->arena);
}
