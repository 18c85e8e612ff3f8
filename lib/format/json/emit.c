#include "format/json/emit.h"

#include "format/bracket_style.h"
#include "format/double_quotes.h"
#include "format/lines.h"
#include "format/origin.h"
#include "model/comments.h"
#include "model/number.h"
#include "row/path.h"

static const struct number_notation notation = {number_add_json, "JSON has no infinity and no NaN"};

const char *json_adapt(struct row *row, struct arena *arena)
{
	if (row->tag.len)
		return "JSON has no tags; remove it from the type field to write the value";
	if (str_contains(row->path, STR("/~=")))
		return "JSON has no keys but strings; write ~: in place of ~=";
	switch (scalar_settled_type(row->type, row->value)) {
	case TYPE_INT:
	case TYPE_FLOAT:
		return number_adapt_row(row, YAML_UNSTATED, &notation, arena);
	case TYPE_BOOL:
		row->value = scalar_is_true(row->value) ? STR("true") : STR("false");
		break;
	case TYPE_NULL:
		row->value = STR("null");
		break;
	case TYPE_STR:
	case TYPE_DATE:
		row->type = TYPE_STR;
		break;
	default:
		break;
	}
	return NULL;
}

void json_add_key(struct buf *out, const struct node *child)
{
	struct buf decoded = {0};
	struct str key = node_key(child);

	if (str_has(key, '~')) {
		segment_decode(&decoded, key);
		key = buf_str(&decoded);
	}
	double_quotes_add(out, key);
	buf_free(&decoded);
}

/* A place in the text: `depth` counts the units past the layout's margin. */
struct writer {
	struct buf *out;
	const struct json_layout *layout;
	size_t depth;
	bool is_in_line; /* inside a collection that has only one */
};

static void start_line(struct writer writer)
{
	buf_add(writer.out, writer.layout->newline);
	buf_add(writer.out, writer.layout->margin);
	for (size_t i = 0; i < writer.depth; i++)
		buf_add(writer.out, writer.layout->unit);
}

static void add_value(struct writer writer, const struct node *node);

static void add_entry(struct writer writer, const struct node *child)
{
	if (child->parent->type == TYPE_MAP) {
		json_add_key(writer.out, child);
		if (writer.layout->space_before_colon)
			buf_add_char(writer.out, ' ');
		buf_add(writer.out, writer.layout->space_after_colon ? STR(": ") : STR(":"));
	}
	add_value(writer, child);
}

static void add_entries_on_lines(struct writer writer, const struct node *node,
				 const struct bracket_style *style)
{
	struct writer inside = {writer.out, writer.layout, writer.depth + 1};

	FOR_CHILDREN (child, node) {
		if (style->lines != BRACKETS_FILLED ||
		    bracket_breaks_before(style, writer.out, child))
			start_line(inside);
		else
			buf_add_repeated(writer.out, ' ', writer.layout->space_after_comma);
		add_entry(inside, child);
		if (node_next(child) || writer.layout->last_comma)
			buf_add_char(writer.out, ',');
	}
	start_line(writer);
}

static void add_entries_in_line(struct writer writer, const struct node *node)
{
	const struct json_layout *layout = writer.layout;
	bool padded = node->type == TYPE_MAP ? layout->padded_objects : layout->padded_arrays;

	writer.is_in_line = true;

	buf_add(writer.out, padded ? STR(" ") : STR_NONE);
	FOR_CHILDREN (child, node) {
		add_entry(writer, child);
		if (node_next(child))
			buf_add(writer.out, layout->space_after_comma ? STR(", ") : STR(","));
	}
	buf_add(writer.out, padded ? STR(" ") : STR_NONE);
}

static bool is_array_of_scalars(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (node_is_collection(child))
			return false;
	return node->type == TYPE_SEQ;
}

static struct bracket_style style_of(struct writer writer, const struct node *node)
{
	const struct json_layout *layout = writer.layout;
	struct bracket_style style = {BRACKETS_UNDECIDED};
	size_t column = layout->margin.len + writer.depth * layout->unit.len;

	if (!layout->indented || writer.is_in_line)
		return (struct bracket_style){BRACKETS_ON_ONE_LINE};
	if (node->parent && node->parent->type == TYPE_MAP)
		column += node_key(node).len + strlen("\"\": ");
	if (layout->neighbours && node->parent)
		style = bracket_style_of(layout->neighbours, node, column + strlen(","), false);
	if (style.lines == BRACKETS_UNDECIDED && layout->flat_arrays && is_array_of_scalars(node) &&
	    column + bracket_width(node) <= USUAL_WIDTH)
		style.lines = BRACKETS_ON_ONE_LINE;
	return style;
}

static void add_collection(struct writer writer, const struct node *node)
{
	struct bracket_style style = style_of(writer, node);

	buf_add_char(writer.out, node->type == TYPE_MAP ? '{' : '[');
	if (node_first(node) && style.lines == BRACKETS_ON_ONE_LINE)
		add_entries_in_line(writer, node);
	else if (node_first(node))
		add_entries_on_lines(writer, node, &style);
	buf_add_char(writer.out, node->type == TYPE_MAP ? '}' : ']');
}

/* Whether a strict reader would refuse the text, for a comment or a comma before a bracket. */
static bool needs_lenient_reader(const struct source *source, uint32_t value)
{
	for (uint32_t item = value; item < source_next(source, value); item++) {
		size_t at = source->spans.at[item].end - 1;

		if (!item_is_collection(&source->items.at[item]))
			continue;
		while (char_is_space(source->text.ptr[at - 1]))
			at--;
		if (source->text.ptr[at - 1] == ',')
			return true;
	}
	return comments_between(source, source->spans.at[value].start, source->spans.at[value].end);
}

/* Text of several lines is copied only into a file that is indented, and in the same steps. */
static bool fits_layout(const struct origin *origin, const struct json_layout *layout)
{
	const struct source *source = origin->source;
	struct span span = source->spans.at[origin->value];
	uint32_t first = source_first_value(source, origin->value);
	struct str outer;
	struct str inner;

	if (!layout->allows_comments && needs_lenient_reader(source, origin->value))
		return false;
	if (line_end(origin_text(origin), 0) == origin_text(origin).len)
		return true;
	if (!layout->indented || first == NO_ITEM)
		return layout->indented;
	outer = line_margin(source->text, span.start);
	inner = line_margin(source->text, source->spans.at[first].entry);
	return inner.len <= outer.len || str_equal(str_skip(inner, outer.len), layout->unit);
}

static bool add_copied_value(struct writer writer, const struct node *node)
{
	const struct origin *origin = origin_if_unchanged(node, &json_format);
	struct buf margin = {0};
	size_t old_margin = 0;

	if (!origin || !fits_layout(origin, writer.layout))
		return false;
	if (line_end(origin_text(origin), 0) < origin_text(origin).len) {
		old_margin = line_margin(origin->source->text,
					 origin->source->spans.at[origin->value].start)
				     .len;
		buf_add(&margin, writer.layout->margin);
		for (size_t i = 0; i < writer.depth; i++)
			buf_add(&margin, writer.layout->unit);
	}
	lines_add_reindented(writer.out, origin_text(origin), old_margin, buf_str(&margin),
			     writer.layout->newline);
	buf_free(&margin);
	return true;
}

static void add_value(struct writer writer, const struct node *node)
{
	if (node_origin(node) && add_copied_value(writer, node))
		return;
	if (node_is_collection(node))
		add_collection(writer, node);
	else if (node->type == TYPE_STR)
		double_quotes_add(writer.out, node_value(node));
	else
		buf_add(writer.out, node->type == TYPE_NULL ? STR("null") : node_value(node));
}

void json_add_value(struct buf *out, const struct node *node, const struct json_layout *layout)
{
	add_value((struct writer){out, layout, 0}, node);
}

void json_add_entry(struct buf *out, const struct node *child, const struct json_layout *layout)
{
	add_entry((struct writer){out, layout, 0}, child);
}
