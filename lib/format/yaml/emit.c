#include "format/yaml/emit.h"

#include "base/utf8.h"
#include "format/json/emit.h"
#include "model/number.h"
#include "row/path.h"

/* Readers look no further than 1024 characters for the colon after a key. */
enum { LONGEST_SIMPLE_KEY = 1000 };

static const struct wrap one_line;

const char *emit_adapt(struct row *row, struct arena *arena)
{
	bool is_number = row->type == TYPE_INT || row->type == TYPE_FLOAT;

	if (row->type == TYPE_DATE)
		row->type = TYPE_STR;
	/* A number that has no one reading, such as !!int 010, stays as it is and keeps its tag. */
	if (is_number && row->tag.len == 0 && scalar_plain_type(row->value) != row->type)
		number_adapt_row(row, YAML_UNSTATED, &number_yaml_notation, arena);
	return NULL;
}

static bool is_text(const struct node *node)
{
	return node->type == TYPE_STR || node->type == TYPE_DATE;
}

static void add_string(struct buf *out, struct str text, bool tagged, enum style style,
		       bool in_flow, const struct wrap *wrap)
{
	if (style == STYLE_PLAIN &&
	    !(quote_allows_plain(text, in_flow) && (tagged || scalar_is_surely_string(text))))
		style = str_has(text, '\'') || str_has(text, '\t') || str_has(text, '\n')
				? STYLE_DOUBLE
				: STYLE_SINGLE;
	if (style == STYLE_SINGLE && !quote_allows_single(text, wrap))
		style = STYLE_DOUBLE;
	quote_add(out, text, style, wrap);
}

void emit_scalar(struct buf *out, const struct node *node, enum style style, bool in_flow,
		 const struct wrap *wrap)
{
	if (is_text(node))
		add_string(out, node_value(node), node_tag(node).len > 0, style, in_flow, wrap);
	else
		buf_add(out, in_flow && node_value(node).len == 0 ? STR("null") : node_value(node));
}

/* As !!bool yes does: without the tag, it would not read back as its type. */
static bool needs_core_tag(const struct node *node)
{
	return (node->type == TYPE_INT || node->type == TYPE_FLOAT || node->type == TYPE_BOOL) &&
	       scalar_plain_type(node_value(node)) != node->type;
}

bool emit_tag(struct buf *out, const struct node *node)
{
	if (node_tag(node).len)
		quote_add_tag(out, node_tag(node));
	else if (needs_core_tag(node))
		buf_printf(out, "!!%s", type_name(node->type).ptr);
	else
		return false;
	return true;
}

static void add_key_text(struct buf *out, struct str segment, enum style style, bool in_flow)
{
	struct buf decoded = {0};
	struct str text = segment;

	if (str_has(segment, '~')) {
		segment_decode(&decoded, segment);
		text = buf_str(&decoded);
	}
	if (!segment_is_typed(segment))
		add_string(out, text, false, style, in_flow, &one_line);
	else
		buf_add(out, text.len ? text : STR("!!null ''"));
	buf_free(&decoded);
}

/* Adds the key and its colon. */
static void add_key(struct buf *out, const struct node *child, size_t indent, bool in_flow,
		    const struct emit_options *options)
{
	size_t start = out->len;

	add_key_text(out, node_key(child), options->key_style, in_flow);
	if (out->len - start > LONGEST_SIMPLE_KEY) {
		out->len = start;
		buf_add(out, STR("? "));
		add_key_text(out, node_key(child), options->key_style, in_flow);
		buf_add(out, in_flow ? STR(" ") : options->newline);
		buf_add_repeated(out, ' ', indent);
	}
	buf_add_char(out, ':');
}

void emit_flow_entry(struct buf *out, const struct node *child, const struct emit_options *options)
{
	if (child->parent->type == TYPE_MAP) {
		add_key(out, child, 0, true, options);
		buf_add_char(out, ' ');
	}
	emit_flow(out, child, options);
}

static void add_brackets(struct buf *out, const struct node *node,
			 const struct emit_options *options)
{
	buf_add_char(out, node->type == TYPE_MAP ? '{' : '[');
	FOR_CHILDREN (child, node) {
		emit_flow_entry(out, child, options);
		if (node_next(child))
			buf_add(out, STR(", "));
	}
	buf_add_char(out, node->type == TYPE_MAP ? '}' : ']');
}

/* Whether YAML reads it back unchanged if the JSON writer writes it. */
static bool suits_json(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (segment_is_typed(node_key(child)) ||
		    node_key(child).len * strlen("\\u0000") > LONGEST_SIMPLE_KEY ||
		    !suits_json(child))
			return false;
	return node_tag(node).len == 0 && !needs_core_tag(node);
}

static void add_json(struct buf *out, const struct node *node, const struct emit_options *options)
{
	struct json_layout layout = {
		.space_after_colon = true,
		.space_after_comma = true,
		.indented = options->unit.len > 0,
		.newline = options->newline,
		.margin = options->margin,
		.unit = options->unit,
	};

	json_add_value(out, node, &layout);
}

void emit_flow(struct buf *out, const struct node *node, const struct emit_options *options)
{
	if (options->json && suits_json(node)) {
		add_json(out, node, options);
		return;
	}
	if (emit_tag(out, node))
		buf_add_char(out, ' ');
	if (node_is_collection(node))
		add_brackets(out, node, options);
	else
		emit_scalar(out, node, options->value_style, true, &one_line);
}

static bool suits_literal(const struct node *node, enum lead lead,
			  const struct emit_options *options)
{
	struct str text = node_value(node);

	if (node->type != TYPE_STR || options->no_literals || !str_has(text, '\n'))
		return false;
	/* At the root, readers disagree on what an indentation digit counts from. */
	return quote_allows_block(text) && !(options->no_keeping && quote_needs_keeping(text)) &&
	       !((lead == LEAD_NOTHING || options->step > 9) && quote_needs_indent_digit(text));
}

static void add_leaf(struct buf *out, const struct node *node, enum lead lead, size_t indent,
		     const struct emit_options *options)
{
	struct wrap below = {.newline = options->newline, .indent = indent + options->step};

	if (suits_literal(node, lead, options)) {
		quote_add_block_header(out, node_value(node), STYLE_LITERAL, options->step);
		buf_add(out, options->newline);
		quote_add_block_body(out, node_value(node), STYLE_LITERAL, &below);
		return;
	}
	if (node_is_collection(node))
		buf_add(out, node->type == TYPE_MAP ? STR("{}") : STR("[]"));
	else if (node->type == TYPE_NULL && node_value(node).len == 0)
		buf_add(out, lead == LEAD_NOTHING ? STR("null") : STR_NONE);
	else
		emit_scalar(out, node, options->value_style, false, &one_line);
	buf_add(out, options->newline);
}

void emit_entries(struct buf *out, const struct node *node, size_t indent, bool on_this_line,
		  const struct emit_options *options)
{
	FOR_CHILDREN (child, node) {
		if (!on_this_line)
			buf_add_repeated(out, ' ', indent);
		on_this_line = false;
		emit_entry(out, child, indent, options);
	}
}

size_t emit_child_indent(const struct node *node, enum lead lead, size_t indent,
			 const struct emit_options *options)
{
	if (lead == LEAD_COLON)
		return indent + (node->type == TYPE_SEQ ? options->sequence_step : options->step);
	return lead == LEAD_DASH ? indent + options->dash_width : 0;
}

/* From just after the lead to the end of the last line. `indent` is the column of the lead's entry.
 */
static void add_value(struct buf *out, const struct node *node, enum lead lead, size_t indent,
		      const struct emit_options *options)
{
	bool is_leaf = !node_first(node);
	/* An item with a comment keeps its dash's line for it, or the first entry would own it. */
	bool starts_below = !is_leaf && (lead == LEAD_COLON || node_tag(node).len ||
					 (lead == LEAD_DASH && node_comment(node).len));
	bool is_blank = (node->type == TYPE_NULL && node_value(node).len == 0) ||
			(starts_below && node_tag(node).len == 0);

	if (lead != LEAD_NOTHING && !is_blank)
		buf_add_repeated(out, ' ', lead == LEAD_DASH ? options->dash_width - 1 : 1);
	if (emit_tag(out, node) && is_leaf)
		buf_add_char(out, ' ');
	if (is_leaf) {
		add_leaf(out, node, lead, indent, options);
		return;
	}
	if (starts_below)
		buf_add(out, options->newline);
	emit_entries(out, node, emit_child_indent(node, lead, indent, options), !starts_below,
		     options);
}

void emit_entry(struct buf *out, const struct node *child, size_t indent,
		const struct emit_options *options)
{
	bool keyed = child->parent->type == TYPE_MAP;

	if (keyed)
		add_key(out, child, indent, false, options);
	else
		buf_add_char(out, '-');
	add_value(out, child, keyed ? LEAD_COLON : LEAD_DASH, indent, options);
}

void emit_document(struct buf *out, const struct node *root, const struct emit_options *options)
{
	struct emit_options indented = *options;

	if (!options->json) {
		add_value(out, root, LEAD_NOTHING, 0, options);
		return;
	}
	indented.unit = STR("  ");
	emit_flow(out, root, &indented);
	buf_add(out, options->newline);
}

void emit_comment(struct buf *out, struct str text)
{
	struct buf printable = {0};

	while (text.len) {
		struct str line = str_cut(&text, '\n');
		bool safe;

		printable.len = 0;
		utf8_add_printable(&printable, line);
		line = buf_str(&printable);
		/* Quoting also hides Unicode's line breaks, which would end the comment. */
		safe = quote_allows_single(line, &one_line);
		if (!safe || !str_starts(line, STR("#")))
			buf_add(out, line.len ? STR("# ") : STR("#"));
		quote_add(out, line, safe ? STYLE_PLAIN : STYLE_DOUBLE, &one_line);
		buf_add_char(out, '\n');
	}
	buf_free(&printable);
}
