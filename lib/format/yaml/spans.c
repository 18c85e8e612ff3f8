#include "format/yaml/spans.h"

#include "format/lines.h"
#include "format/yaml/layout.h"

/* libyaml's span runs on over the blank lines that follow. They are content only under "+". */
static size_t block_scalar_end(const struct layout *layout, const struct entry *entry)
{
	struct block_header header = layout_block_header(layout, entry);
	struct str text = {layout->text.ptr, layout_span(layout, entry->item).end};
	size_t end = line_end(text, header.end);

	for (size_t at = line_next(text, end); at < text.len; at = line_next(text, at))
		if (header.keeps || (header.indent && line_end(text, at) - at > header.indent))
			end = line_end(text, at);
	return end;
}

static void measure_scalar(const struct layout *layout, const struct entry *entry)
{
	const struct item *item = layout_item(layout, entry->item);
	struct span *span = &layout->source->spans.at[entry->item];

	if (span->start == span->end)
		span->start = span->body = span->end = (uint32_t)entry->after_lead;
	else if (item->flags & ITEM_PROPERTIES)
		span->body = (uint32_t)skip_gap((struct str){layout->text.ptr, span->end},
						layout_properties(layout, entry->item).end);
	else
		span->body = span->start;
	if (item_is_block_scalar(item))
		span->end = (uint32_t)block_scalar_end(layout, entry);
}

/* libyaml's start event ends after a bracket, and after the dash of an unindented sequence. */
static void correct_body(const struct layout *layout, const struct item *item, struct span *span)
{
	if (!(item->flags & ITEM_FLOW))
		span->body -= item->type == TYPE_SEQ && str_at(layout->text, span->body) != '-';
	else if (span->body > span->start)
		span->body--;
}

static void measure_key(const struct layout *layout, struct entry *entry)
{
	struct span span = layout_span(layout, entry->key);

	measure_scalar(layout, &(struct entry){.item = entry->key,
					       .after_lead = span.start,
					       .indent = entry->indent});
	if (layout_span(layout, entry->key).end != span.end)
		layout_find_colon(layout, entry);
}

static void measure(const struct layout *layout, const struct entry *entry);

static void measure_collection(const struct layout *layout, uint32_t collection)
{
	const struct item *item = layout_item(layout, collection);
	struct span *span = &layout->source->spans.at[collection];
	struct entry entry = {.item = NO_ITEM};

	correct_body(layout, item, span);
	while (layout_next_entry(layout, collection, &entry)) {
		if (entry.key != NO_ITEM)
			measure_key(layout, &entry);
		measure(layout, &entry);
	}
	if (item_is_block_collection(item) || layout_is_bare_pair(layout, collection))
		span->end = layout_span(layout, entry.item).end;
}

static void measure(const struct layout *layout, const struct entry *entry)
{
	layout->source->spans.at[entry->item].entry = (uint32_t)entry->start;
	if (item_is_collection(layout_item(layout, entry->item)))
		measure_collection(layout, entry->item);
	else
		measure_scalar(layout, entry);
}

/* The first scalar or alias from `index` on that ends after `at`, or the number of items. */
static uint32_t scalar_reaching(const struct source *source, uint32_t index, size_t at)
{
	while (index < source->items.count &&
	       (item_is_collection(&source->items.at[index]) || source->spans.at[index].end <= at))
		index++;
	return index;
}

/* Outside scalars, only a tag can hold a # that starts no comment. */
static bool is_in_tag(struct str text, size_t floor, size_t at)
{
	for (; at > floor && !char_is_space(text.ptr[at - 1]); at--)
		if (text.ptr[at - 1] == '!')
			return true;
	return false;
}

static bool is_in_scalar(const struct source *source, uint32_t index, size_t at)
{
	size_t body = source->spans.at[index].body;

	return at >= body && !(item_is_block_scalar(&source->items.at[index]) &&
			       at < line_end(source->text, body));
}

static void find_comments(struct builder *builder)
{
	const struct source *source = builder->source;
	struct str text = source->text;
	uint32_t scalar = 0;
	const char *found;

	for (size_t from = 0;
	     from < text.len && (found = memchr(text.ptr + from, '#', text.len - from));) {
		size_t at = (size_t)(found - text.ptr);

		scalar = scalar_reaching(source, scalar, at);
		if (scalar < source->items.count && is_in_scalar(source, scalar, at)) {
			from = source->spans.at[scalar].end;
		} else if (at && !char_in(text.ptr[at - 1], "\"'") && is_in_tag(text, from, at)) {
			from = at + 1;
		} else {
			from = line_end(text, at);
			builder_comment(builder, at, from);
		}
	}
}

void yaml_complete_spans(struct builder *builder)
{
	const struct source *source = builder->source;
	struct layout layout = {source->text, source};

	for (size_t i = 0; i < source->docs.count; i++) {
		struct entry entry = layout_root_entry(&layout, source->docs.at[i].root);

		measure(&layout, &entry);
	}
	find_comments(builder);
}
