#include "format/yaml/layout.h"

#include "format/lines.h"
#include "model/scalar.h"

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

void layout_find_colon(const struct layout *layout, struct entry *entry)
{
	size_t key_end = layout_span(layout, entry->key).end;
	size_t colon = skip_gap(layout->text, key_end);
	char after = str_at(layout->text, colon + 1);

	entry->lacks_colon = str_at(layout->text, colon) != ':' ||
			     (!entry->in_flow && after && !space_length(layout->text, colon + 1));
	entry->after_lead = entry->lacks_colon ? key_end : colon + 1;
}

/* Sets what a collection's entries have in common. */
static void begin_entries(const struct layout *layout, uint32_t collection, struct entry *entry)
{
	const struct item *item = layout_item(layout, collection);

	entry->key = NO_ITEM;
	entry->in_flow = item->flags & ITEM_FLOW;
	entry->lead = item->type == TYPE_MAP ? LEAD_COLON
		      : entry->in_flow       ? LEAD_NOTHING
					     : LEAD_DASH;
	entry->indent = entry->in_flow
				? 0
				: line_column(layout->text, layout_span(layout, collection).body);
	entry->lacks_colon = false;
}

void layout_move_entry(const struct layout *layout, struct entry *entry, uint32_t value,
		       size_t start)
{
	entry->item = value;
	entry->start = start;
	entry->after_lead = start + (entry->lead == LEAD_DASH);
	if (entry->lead == LEAD_COLON) {
		entry->key = value - 1;
		layout_find_colon(layout, entry);
	}
}

/* It finds the entry in the text, and so also serves while the spans are being measured. */
bool layout_next_entry(const struct layout *layout, uint32_t collection, struct entry *entry)
{
	bool is_first = entry->item == NO_ITEM;
	uint32_t value = is_first ? source_first_value(layout->source, collection)
				  : source_next_value(layout->source, collection, entry->item);
	size_t at = is_first ? layout_span(layout, collection).body
			     : layout_span(layout, entry->item).end;

	if (value == NO_ITEM)
		return false;
	if (is_first) {
		begin_entries(layout, collection, entry);
		at += entry->in_flow && !layout_is_bare_pair(layout, collection);
	}
	at = skip_gap(layout->text, at);
	if (entry->in_flow && str_at(layout->text, at) == ',')
		at = skip_gap(layout->text, at + 1);
	layout_move_entry(layout, entry, value, at);
	return true;
}

struct entry layout_entry(const struct layout *layout, uint32_t collection, uint32_t value)
{
	struct entry entry;

	begin_entries(layout, collection, &entry);
	layout_move_entry(layout, &entry, value, layout_span(layout, value).entry);
	return entry;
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
			str_slice(text, at, found.end);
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

bool layout_learn(const struct layout *layout, const struct entry *entry,
		  struct emit_options *options)
{
	const struct item *item = layout_item(layout, entry->item);
	struct span span = layout_span(layout, entry->item);
	size_t step;

	if (entry->lead == LEAD_DASH && span.start < span.end &&
	    span.start == entry->after_lead + count_spaces(layout->text, entry->after_lead))
		options->dash_width = span.start - entry->start;
	if (entry->lead != LEAD_COLON || !item_is_block_collection(item))
		return false;
	step = line_column(layout->text, span.body) - entry->indent;
	if (item->type == TYPE_SEQ)
		options->sequence_step = step;
	else
		options->step = step;
	return item->type == TYPE_SEQ;
}

static void learn_style(const struct layout *layout, uint32_t index, bool in_flow,
			enum style *style)
{
	const struct item *item = layout_item(layout, index);
	struct str text;

	if (item->flags & ITEM_ALIAS || item->type != TYPE_STR || item_is_block_scalar(item))
		return;
	text = source_text(layout->source, item);
	if (quote_allows_plain(text, in_flow) && scalar_is_surely_string(text))
		*style = item->style;
}

void layout_learn_quoting(const struct layout *layout, const struct entry *sibling,
			  struct emit_options *options)
{
	if (!options->json && sibling->key != NO_ITEM)
		learn_style(layout, sibling->key, sibling->in_flow, &options->key_style);
}

void layout_fit_options(const struct layout *layout, size_t at, size_t indent,
			struct emit_options *options)
{
	options->newline = line_break(layout->text, at - (at > 0));
	options->no_literals = lines_join_block(layout->text, at, indent + 1);
	options->no_keeping = true;
}

/* A YAML file that is written as JSON must stay so. Its sign is brackets with quoted keys. */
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

static void learn_below(struct layout *layout, uint32_t collection)
{
	struct entry entry = {.item = NO_ITEM};

	if (!item_is_block_collection(layout_item(layout, collection)))
		return;
	while (layout_next_entry(layout, collection, &entry)) {
		learn_below(layout, entry.item);
		layout->saw_sequence_step |= layout_learn(layout, &entry, &layout->options);
	}
}

struct layout layout_of(const struct source *source, uint32_t root)
{
	struct layout layout = {source->text, source, EMIT_DEFAULTS};

	layout.options.newline = line_break(source->text, 0);

	learn_below(&layout, root);
	if (!layout.saw_sequence_step)
		layout.options.sequence_step = layout.options.step;
	if (looks_like_json(&layout, root))
		emit_options_set_json(&layout.options, true);
	return layout;
}
