#include "merge/version.h"

#include "format/lines.h"
#include "model/comments.h"
#include "model/source_to_tree.h"

static bool is_yaml(const struct file_version *version)
{
	return format_same_syntax(version->format, &yaml_format);
}

static void add_child(void *context, const struct child *child)
{
	child_list *children = context;

	VEC_PUSH(*children, (struct child){child->key, (uint32_t)children->count, child->value,
					   child->borrowed});
}

void version_list_children(const struct file_version *version, uint32_t value, child_list *children)
{
	const struct source *source = &version->source;

	if (value == STREAM_ITEM)
		for (size_t i = 0; i < source->docs.count; i++)
			add_child(children, &(struct child){.key = NO_ITEM,
							    .value = source->docs.at[i].root});
	else if (value != NO_ITEM)
		expand_children(source, source_resolve(source, value), add_child, children);
}

bool version_is_block(const struct file_version *version, uint32_t value)
{
	const struct item *item = &version->source.items.at[value];

	if (item_is_collection(item))
		return !(item->flags & ITEM_FLOW);
	return !(item->flags & ITEM_ALIAS) && item->style >= STYLE_LITERAL;
}

/* A TOML table reaches over all its sections, which may come in any order. */
static struct text_range range_of_table(const struct source *source, uint32_t table)
{
	struct text_range range = {SIZE_MAX, 0};

	for (uint32_t item = table, end = source_next(source, table); item < end; item++) {
		struct span span = source->spans.at[item];

		range.start = span.entry < range.start ? span.entry : range.start;
		range.end = span.end > range.end ? span.end : range.end;
	}
	return range;
}

struct text_range version_range(const struct file_version *version, const struct child *child)
{
	const struct source *source = &version->source;
	struct span span = source->spans.at[child->value];
	struct text_range range = {span.start, span.end};
	bool is_block = version_is_block(version, child->value);

	if (is_yaml(version))
		range.start = child->key == NO_ITEM ? span.entry : source->spans.at[child->key].end;
	else if (is_block)
		range = range_of_table(source, child->value);
	if (is_block && item_is_collection(&source->items.at[child->value]) &&
	    !(range.end && source->text.ptr[range.end - 1] == '\n'))
		range.end = char_in(str_at(source->text, skip_blanks(source->text, range.end)), "#")
				    ? line_end(source->text, range.end)
				    : range.end;
	return range;
}

struct str version_margin(const struct file_version *version, uint32_t value, struct arena *arena)
{
	struct str text = version->source.text;
	size_t entry = version->source.spans.at[value].entry;
	size_t column;

	if (!is_yaml(version) || !line_opens_at(text, entry))
		return line_margin(text, entry);
	column = line_column(text, entry);
	return (struct str){memset(arena_bytes(arena, column), ' ', column), column};
}

struct str version_indentation(const struct file_version *version)
{
	const struct source *source = &version->source;

	for (uint32_t item = 0; item + 1 < source->items.count; item++) {
		size_t start = source->spans.at[item + 1].start;

		if (source->items.at[item].type == TYPE_MAP &&
		    source_first_value(source, item) != NO_ITEM &&
		    line_starts_at(source->text, start) && line_margin(source->text, start).len)
			return line_margin(source->text, start);
	}
	return STR_NONE;
}

/* Only the difference is added or taken, so that a comment further out keeps its distance. */
void version_add_fitted(struct buf *out, struct str text, struct str old_margin,
			struct str new_margin, struct str newline)
{
	size_t common = str_common_prefix(old_margin, new_margin);

	lines_add_reindented(out, text, old_margin.len - common, str_skip(new_margin, common),
			     newline);
}

size_t version_after_value(const struct file_version *version, uint32_t value)
{
	struct str text = version->source.text;
	size_t end = version->source.spans.at[value].end;
	size_t next = skip_blanks(text, end);

	return str_at(text, next) == ',' ? next + 1 : end;
}

const struct comment *version_end_comment(const struct file_version *version, uint32_t value)
{
	const struct source *source = &version->source;
	size_t next;
	size_t index;

	if (source->comments.count == 0 || version_is_block(version, value))
		return NULL;
	next = skip_blanks(source->text, version_after_value(version, value));
	index = comments_from(source, next);
	return index < source->comments.count && source->comments.at[index].start == next
		       ? &source->comments.at[index]
		       : NULL;
}

bool version_has_lines(const struct file_version *version, uint32_t value)
{
	struct span span = version->source.spans.at[value];

	return version_is_block(version, value) ||
	       str_has(str_slice(version->source.text, span.entry, span.end), '\n');
}

/* Item by item, and so false for keys in another order. */
static bool same_items(const struct source *a, uint32_t at_a, const struct source *b, uint32_t at_b)
{
	for (uint32_t end = source_next(a, at_a); at_a < end; at_a++, at_b++) {
		const struct item *left = &a->items.at[at_a];
		const struct item *right = &b->items.at[at_b];

		if ((left->flags ^ right->flags) & (ITEM_ALIAS | ITEM_MERGE_KEY))
			return false;
		if (left->flags & ITEM_ALIAS) {
			if (!same_items(a, left->text, b, right->text))
				return false;
		} else if (left->type != right->type || left->size != right->size ||
			   !str_equal(source_text(a, left), source_text(b, right)) ||
			   !str_equal(source_tag(a, left), source_tag(b, right))) {
			return false;
		}
	}
	return true;
}

static bool have_same_items(struct value_at a, struct value_at b)
{
	return same_items(&a.version->source, a.child->value, &b.version->source, b.child->value);
}

bool version_same_text(struct value_at a, struct value_at b)
{
	return str_equal(version_slice(a.version, version_range(a.version, a.child)),
			 version_slice(b.version, version_range(b.version, b.child)));
}

bool version_identical(struct value_at a, struct value_at b)
{
	return version_same_text(a, b) && have_same_items(a, b);
}

static struct node *tree_of(struct value_at value, struct arena *arena)
{
	return source_item_to_tree(&(struct tree_conversion){&value.version->source, arena},
				   value.child->value);
}

bool version_same_data(struct value_at a, struct value_at b)
{
	struct arena arena = {0};
	bool same = have_same_items(a, b) || node_equal(tree_of(a, &arena), tree_of(b, &arena));

	arena_free(&arena);
	return same;
}
