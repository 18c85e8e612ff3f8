#include "format/yaml/copied_merge.h"

#include "format/lines.h"
#include "format/origin.h"
#include "model/comments.h"
#include "model/expand_aliases.h"

struct merged_key_check {
	const struct source *source;
	const struct node *mapping;
	struct buf segment;
	bool lacks_key;
};

static void look_for_key(void *context, const struct child *child)
{
	struct merged_key_check *search = context;

	search->segment.len = 0;
	expand_add_segment(&search->segment, search->source, child);
	search->lacks_key |= !node_find(search->mapping, buf_str(&search->segment));
}

/* An anchor within the copy may have been edited with it, and a key that is gone would return. */
static bool can_merge(const struct node *mapping, uint32_t item)
{
	const struct node *root = node_root(node_origin(mapping)->model);
	struct merged_key_check search = {node_origin(mapping)->source, mapping};
	uint32_t anchored = source_resolve(search.source, item);

	if (anchored == item || anchored >= node_origin(root)->value)
		return false;
	expand_children(search.source, anchored, look_for_key, &search);
	buf_free(&search.segment);
	return !search.lacks_key;
}

static bool can_merge_all(const struct node *mapping, uint32_t value)
{
	const struct source *source = node_origin(mapping)->source;

	if (source->text.ptr[source->spans.at[value].start] != '[')
		return can_merge(mapping, value);
	FOR_VALUES (item, source, value)
		if (!can_merge(mapping, item))
			return false;
	return true;
}

static struct copied_merge text_of_entry(const struct origin *mapping, uint32_t value)
{
	const struct source *source = mapping->source;
	struct span span = source->spans.at[value];
	size_t column = line_column(source->text, span.entry);
	size_t start = span.entry;
	size_t end = span.end;

	if (!(source->items.at[mapping->item].flags & ITEM_FLOW)) {
		end = comments_line_end(source, end);
		if (line_starts_at(source->text, start))
			start = skip_blanks(source->text, comments_above(source, start, column));
	}
	return (struct copied_merge){str_slice(source->text, start, end), column};
}

struct copied_merge copied_merge_of(const struct node *mapping)
{
	const struct copied_merge none = {STR_NONE};
	const struct origin *origin = origin_in(mapping, &yaml_format);
	uint32_t merge = NO_ITEM;

	if (!origin || !origin->keeps_aliases || origin->is_through_alias ||
	    mapping->type != TYPE_MAP ||
	    !(origin->source->items.at[origin->item].flags & ITEM_MERGES))
		return none;
	FOR_VALUES (value, origin->source, origin->item) {
		if (!source_is_merge_key(origin->source, value - 1))
			continue;
		if (merge != NO_ITEM)
			return none;
		merge = value;
	}
	return merge != NO_ITEM && can_merge_all(mapping, merge) ? text_of_entry(origin, merge)
								 : none;
}

bool copied_merge_brings(const struct node *entry)
{
	const struct origin *origin = origin_if_unchanged(entry, &yaml_format);
	const struct origin *outer = node_origin(entry->parent);

	return origin && origin->model->parent == outer->model && origin->item < outer->item &&
	       str_equal(node_key(entry), node_key(origin->model)) && !node_has_comments(entry);
}
