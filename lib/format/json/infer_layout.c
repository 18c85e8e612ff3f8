#include "format/json/infer_layout.h"

#include "format/lines.h"
#include "model/comments.h"

/* A stream may have an edit in every document, so each looks at no more items than this. */
enum { MOST_SURVEYED = 2000, MOST_SURVEYED_ELSEWHERE = 50 };

/* For each choice of layout, the first example counts. */
struct survey {
	const struct source *source;
	struct json_layout layout;
	bool saw_entry, saw_colon, saw_comma, saw_object, saw_array, saw_scalars;
};

static bool is_first(bool *seen)
{
	bool first = !*seen;

	*seen = true;
	return first;
}

static void note_colon(struct survey *survey, uint32_t value)
{
	const struct source *source = survey->source;

	survey->layout.space_before_colon =
		source->text.ptr[source->spans.at[value - 1].end] == ' ';
	survey->layout.space_after_colon =
		source->text.ptr[source->spans.at[value].start - 1] != ':';
}

static void note_lines(struct survey *survey, uint32_t collection, uint32_t first)
{
	const struct source *source = survey->source;
	struct span span = source->spans.at[collection];
	struct str outer = line_margin(source->text, span.start);
	struct str inner = line_margin(source->text, source->spans.at[first].entry);
	uint32_t last = first;

	FOR_VALUES (value, source, collection)
		last = value;
	survey->layout.indented = true;
	survey->layout.newline = line_break(source->text, span.start);
	survey->layout.unit = str_starts(inner, outer) ? str_skip(inner, outer.len) : inner;
	survey->layout.last_comma =
		source->text.ptr[comments_skip(source, source->spans.at[last].end)] == ',';
}

static void note_one_line(struct survey *survey, uint32_t collection, uint32_t first)
{
	const struct source *source = survey->source;
	uint32_t second = source_next_value(source, collection, first);
	bool padded = source->text.ptr[source->spans.at[collection].start + 1] == ' ';

	if (source->items.at[collection].type == TYPE_MAP && is_first(&survey->saw_object))
		survey->layout.padded_objects = padded;
	if (source->items.at[collection].type == TYPE_SEQ && is_first(&survey->saw_array))
		survey->layout.padded_arrays = padded;
	if (second != NO_ITEM && is_first(&survey->saw_comma))
		survey->layout.space_after_comma =
			source->text.ptr[source->spans.at[second].entry - 1] != ',';
}

static void note_collection(struct survey *survey, uint32_t collection, uint32_t first)
{
	const struct source *source = survey->source;
	bool on_lines = line_starts_at(source->text, source->spans.at[first].entry);

	survey->saw_entry = true;
	if (source->items.at[collection].type == TYPE_MAP) {
		if (is_first(&survey->saw_colon))
			note_colon(survey, first);
	} else if (!item_is_collection(&source->items.at[first]) &&
		   is_first(&survey->saw_scalars)) {
		survey->layout.flat_arrays = !on_lines;
	}
	if (!on_lines)
		note_one_line(survey, collection, first);
	else if (!survey->layout.indented)
		note_lines(survey, collection, first);
}

static void survey_items(struct survey *survey, uint32_t start, size_t end, size_t most)
{
	for (uint32_t item = start; item < end && item - start < most; item++) {
		uint32_t first = source_first_value(survey->source, item);

		if (first != NO_ITEM)
			note_collection(survey, item, first);
	}
}

struct json_layout json_infer_layout(const struct source *source, uint32_t root, bool may_indent)
{
	struct survey survey = {source, .layout = {.space_after_colon = true, .unit = STR("  ")}};
	struct json_layout *layout = &survey.layout;
	bool is_on_one_line;

	if (source->docs.count)
		survey_items(&survey, root, source_next(source, root), MOST_SURVEYED);
	is_on_one_line = survey.saw_entry && !layout->indented;
	if (!layout->indented && source->docs.count > 1)
		survey_items(&survey, 0, source->items.count, MOST_SURVEYED_ELSEWHERE);
	if (!survey.saw_comma)
		layout->space_after_comma = layout->space_after_colon;
	if (!survey.saw_colon)
		layout->space_after_colon = layout->space_after_comma || layout->indented;
	if (!survey.saw_entry && source->docs.count <= 1 && may_indent)
		layout->indented = true;
	if (is_on_one_line)
		layout->indented = false;
	if (layout->indented && layout->newline.len == 0)
		layout->newline = line_break(source->text, 0);
	layout->allows_comments = source->comments.count > 0;
	return *layout;
}
