#include "format/yaml/layout.h"

bool layout_is_bare_pair(const struct layout *layout, uint32_t item)
{
	return layout_item(layout, item)->flags & ITEM_FLOW &&
	       !char_in(str_at(layout->text, layout_span(layout, item).body), "[{");
}

struct entry layout_root_entry(const struct layout *layout, uint32_t root)
{
	size_t start = layout_span(layout, root).start;

	return (struct entry){.key = NO_ITEM, .item = root, .start = start, .after_lead = start};
}

static void find_colon(const struct layout *layout, struct entry *entry)
{
	size_t key_end = layout_span(layout, entry->key).end;
	size_t colon = skip_gap(layout->text, key_end);
	char after = str_at(layout->text, colon + 1);

	entry->lacks_colon = str_at(layout->text, colon) != ':' ||
			     (!entry->in_flow && after && !space_length(layout->text, colon + 1));
	entry->after_lead = entry->lacks_colon ? key_end : colon + 1;
}

/* Sets what a collection's entries have in common, and returns where the first may start. */
static size_t begin_entries(const struct layout *layout, uint32_t collection, struct entry *entry)
{
	const struct item *item = layout_item(layout, collection);
	size_t body = layout_span(layout, collection).body;

	entry->key = NO_ITEM;
	entry->in_flow = item->flags & ITEM_FLOW;
	entry->lead = item->type == TYPE_MAP ? LEAD_COLON
		      : entry->in_flow       ? LEAD_NOTHING
					     : LEAD_DASH;
	entry->indent = entry->in_flow ? 0 : line_column(layout->text, body);
	entry->lacks_colon = false;
	return body + (entry->in_flow && !layout_is_bare_pair(layout, collection));
}

bool layout_next_entry(const struct layout *layout, uint32_t collection, struct entry *entry)
{
	bool is_first = entry->item == NO_ITEM;
	uint32_t next = is_first ? collection + 1 : source_next(layout->source, entry->item);
	size_t at;

	if (next == source_next(layout->source, collection))
		return false;
	at = is_first ? begin_entries(layout, collection, entry)
		      : layout_span(layout, entry->item).end;
	at = skip_gap(layout->text, at);
	if (entry->in_flow && str_at(layout->text, at) == ',')
		at = skip_gap(layout->text, at + 1);
	entry->start = at;
	entry->after_lead = at + (entry->lead == LEAD_DASH);
	entry->item = next + (entry->lead == LEAD_COLON);
	if (entry->lead == LEAD_COLON) {
		entry->key = next;
		find_colon(layout, entry);
	}
	return true;
}

static size_t property_end(struct str text, size_t at)
{
	const char *stops = str_at(text, at + 1) == '<' ? "" : ",[]{}";

	while (at < text.len && !space_length(text, at) && !char_in(text.ptr[at], stops))
		if (text.ptr[at++] == '>')
			break;
	return at;
}

struct properties layout_properties(const struct layout *layout, uint32_t item)
{
	struct span span = layout_span(layout, item);
	struct properties found = {STR_NONE, STR_NONE, span.start};
	struct str text = {layout->text.ptr, span.body};

	if (!(layout_item(layout, item)->flags & ITEM_PROPERTIES))
		return found;
	for (size_t at = span.start; char_in(str_at(text, at), "&!");
	     at = skip_gap(text, found.end)) {
		found.end = property_end(text, at);
		*(text.ptr[at] == '&' ? &found.anchor : &found.tag) =
			str_between(text.ptr + at, text.ptr + found.end);
	}
	return found;
}

static size_t count_spaces(struct str text, size_t at)
{
	size_t count = 0;

	while (str_at(text, at + count) == ' ')
		count++;
	return count;
}

struct block_header layout_block_header(const struct layout *layout, const struct entry *entry)
{
	struct span span = layout_span(layout, entry->item);
	struct str text = {layout->text.ptr, span.end};
	struct block_header header = {.end = span.body + 1};
	size_t at = line_next(text, span.body);

	for (char c; char_in(c = str_at(text, header.end), "+-123456789"); header.end++) {
		header.keeps |= c == '+';
		header.strips |= c == '-';
		header.has_digit |= char_is_digit(c);
		if (char_is_digit(c))
			header.indent = entry->indent + (size_t)(c - '0');
	}
	for (; !header.indent && at < text.len; at = line_next(text, at))
		if (at + count_spaces(text, at) < line_end(text, at))
			header.indent = count_spaces(text, at);
	return header;
}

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

static void measure_scalar(struct layout *layout, const struct entry *entry)
{
	const struct item *item = layout_item(layout, entry->item);
	struct span *span = &layout->source->spans.at[entry->item];
	size_t properties_end = layout_properties(layout, entry->item).end;

	if (span->start == span->end)
		span->start = span->body = span->end = (uint32_t)entry->after_lead;
	else
		span->body = (uint32_t)skip_gap((struct str){layout->text.ptr, span->end},
						properties_end);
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

static void measure(struct layout *layout, const struct entry *entry);

static void measure_collection(struct layout *layout, uint32_t collection)
{
	const struct item *item = layout_item(layout, collection);
	struct span *span = &layout->source->spans.at[collection];
	struct entry entry = {.item = NO_ITEM};

	correct_body(layout, item, span);
	while (layout_next_entry(layout, collection, &entry)) {
		if (entry.key != NO_ITEM && item_is_block_scalar(layout_item(layout, entry.key))) {
			measure_scalar(layout,
				       &(struct entry){.item = entry.key, .indent = entry.indent});
			find_colon(layout, &entry);
		}
		measure(layout, &entry);
		layout->saw_sequence_step |= layout_learn(layout, &entry, &layout->manner);
	}
	if (item_is_block_collection(item) || layout_is_bare_pair(layout, collection))
		span->end = layout_span(layout, entry.item).end;
}

static void measure(struct layout *layout, const struct entry *entry)
{
	if (item_is_collection(layout_item(layout, entry->item)))
		measure_collection(layout, entry->item);
	else
		measure_scalar(layout, entry);
}

bool layout_learn(const struct layout *layout, const struct entry *entry, struct manner *manner)
{
	const struct item *item = layout_item(layout, entry->item);
	struct span span = layout_span(layout, entry->item);
	size_t step;

	if (entry->lead == LEAD_DASH && span.start < span.end &&
	    span.start == entry->after_lead + count_spaces(layout->text, entry->after_lead))
		manner->dash_width = span.start - entry->start;
	if (entry->lead != LEAD_COLON || !item_is_block_collection(item))
		return false;
	step = line_column(layout->text, span.body) - entry->indent;
	if (item->type == TYPE_SEQ)
		manner->sequence_step = step;
	else
		manner->step = step;
	return item->type == TYPE_SEQ;
}

/* JSON is YAML too, and must stay JSON: it shows in brackets with keys in double quotes. */
static bool looks_like_json(const struct layout *layout, uint32_t root)
{
	uint32_t end = source_next(layout->source, root);

	if (!(layout_item(layout, root)->flags & ITEM_FLOW))
		return false;
	for (uint32_t at = root; at < end; at++) {
		const struct item *item = layout_item(layout, at);

		if (item_is_collection(item) && item->type == TYPE_MAP && item->size)
			return item[1].style == STYLE_DOUBLE;
	}
	return false;
}

void layout_measure(struct layout *layout, uint32_t root)
{
	struct entry entry = layout_root_entry(layout, root);

	measure(layout, &entry);
	if (!layout->saw_sequence_step)
		layout->manner.sequence_step = layout->manner.step;
	if (looks_like_json(layout, root))
		manner_set_json(&layout->manner, true);
}
