#include "format/yaml/emit.h"

#include "format/blank_lines.h"
#include "format/bracket_style.h"
#include "format/json/emit.h"
#include "format/lines.h"
#include "format/origin.h"
#include "format/yaml/choose_style.h"
#include "format/yaml/copied_merge.h"
#include "model/comments.h"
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
	if (origin_quotes(node) != STYLE_PLAIN && style != STYLE_DOUBLE)
		style = origin_quotes(node);
	if (is_text(node))
		add_string(out, node_value(node), node_tag(node).len > 0, style, in_flow, wrap);
	else
		buf_add(out, in_flow && node_value(node).len == 0 ? STR("null") : node_value(node));
}

enum style emit_quotes(const struct node *node, bool in_flow, const struct emit_options *options)
{
	return options->json ? STYLE_DOUBLE
			     : yaml_choose_quotes(options->neighbours, node, in_flow);
}

/* As !!bool yes does: without the tag, it would not read back as its type. */
static bool needs_core_tag(const struct node *node)
{
	return (node->type == TYPE_INT || node->type == TYPE_FLOAT || node->type == TYPE_BOOL) &&
	       scalar_plain_type(node_value(node)) != node->type;
}

/* A value that moves brings its anchor. Says whether there was an anchor or a tag. */
static bool add_properties(struct buf *out, const struct node *node)
{
	struct str anchor = origin_moved_anchor(node);

	buf_add(out, anchor);
	if (anchor.len && (node_tag(node).len || needs_core_tag(node)))
		buf_add_char(out, ' ');
	return emit_tag(out, node) || anchor.len;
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

/* Two anchors of one name are an error to some readers, and would capture aliases in the others. */
static bool has_taken_anchor(const struct source *source, uint32_t item, struct str document)
{
	struct str anchor = anchor_of_item(source, item);

	return anchor.len && str_contains(document, anchor);
}

/* The node's origin, if its text would mean the same in the file that is being written. */
static const struct origin *copyable(const struct node *node, const struct emit_options *options)
{
	const struct origin *origin =
		options->json ? NULL : origin_if_unchanged(node, &yaml_format);
	const struct source *source = origin ? origin->source : NULL;

	if (!origin || origin_text(origin).len == 0)
		return NULL;
	for (uint32_t i = origin->value + 1; i < source_next(source, origin->value); i++) {
		const struct item *item = &source->items.at[i];

		if (item->flags & ITEM_ALIAS
			    ? item->text < origin->value && !origin->keeps_aliases
			    : item->flags & ITEM_PROPERTIES && !origin->is_moved &&
				      has_taken_anchor(source, i, options->document))
			return NULL;
	}
	return origin;
}

/* Past the | or > of a block scalar and its indicators. */
static size_t header_end(struct str scalar)
{
	size_t end = 1;

	while (char_in(str_at(scalar, end), "+-123456789"))
		end++;
	return end;
}

/* False if the text ends in a block scalar whose value would depend on the lines that follow it. */
static bool ends_safely(const struct origin *origin, const struct emit_options *options)
{
	const struct source *source = origin->source;
	uint32_t last = source_next(source, origin->value) - 1;
	struct span span = source->spans.at[last];
	struct str header = str_skip(source->text, span.body);

	if (source->items.at[last].flags & ITEM_ALIAS ||
	    source->items.at[last].style < STYLE_LITERAL)
		return true;
	header.len = header_end(header);
	return !options->no_literals && !str_has(header, '+') &&
	       (span.end < source->text.len || str_has(header, '-'));
}

static void add_reindented(struct buf *out, struct str text, size_t old_indent, size_t indent,
			   const struct emit_options *options)
{
	struct buf margin = {0};

	buf_add_repeated(&margin, ' ', indent);
	lines_add_reindented(out, text, old_indent, buf_str(&margin), options->newline);
	buf_free(&margin);
}

/* The column of the key or dash that the value's further lines are indented from. */
static size_t origin_indent(const struct origin *origin)
{
	struct str file = origin->source->text;
	size_t entry = origin->source->spans.at[origin->value].entry;

	if (origin->is_document)
		return 0;
	return line_opens_at(file, entry) ? line_column(file, entry) : line_margin(file, entry).len;
}

/* A scalar may go on without indentation at the root and in brackets, but not after a key. */
static bool is_indented(struct str scalar, size_t indent)
{
	for (size_t at = 0; (at = skip_blank_lines(scalar, line_next(scalar, at))) < scalar.len;)
		if (skip_blanks(scalar, at) - at <= indent)
			return false;
	return true;
}

/* The item if it is a collection in brackets, or a scalar that does not owe its type to a tag. */
static const struct item *inline_item(const struct origin *origin)
{
	const struct item *item = &origin->source->items.at[origin->value];
	struct span span = origin->source->spans.at[origin->value];
	struct str properties = {origin->source->text.ptr + span.start, span.body - span.start};

	if (item_is_collection(item))
		return item->flags & ITEM_FLOW && origin_text(origin).ptr[0] ==
							  (item->type == TYPE_MAP ? '{' : '[')
			       ? item
			       : NULL;
	return item->flags & ITEM_TAGGED || !str_has(properties, '!') ? item : NULL;
}

bool emit_copied_value(struct buf *out, const struct node *node, enum lead lead, size_t indent,
		       const struct emit_options *options)
{
	const struct origin *origin = copyable(node, options);
	const struct item *item = origin ? inline_item(origin) : NULL;
	struct str text = item ? origin_text(origin) : STR_NONE;
	bool is_one_line = line_end(text, 0) == text.len;
	size_t old_indent = is_one_line ? 0 : origin_indent(origin);

	if (!item || !ends_safely(origin, options) ||
	    (!item_is_collection(item) && (!is_indented(text, old_indent) ||

					   (lead == LEAD_NOTHING && char_in(text.ptr[0], "-.")))))
		return false;
	if (item->style >= STYLE_LITERAL) {
		if (lead == LEAD_NOTHING && quote_needs_indent_digit(node_value(node)))
			return false;
		buf_add(out, (struct str){text.ptr, header_end(text)});
		text = str_skip(text, line_end(text, 0));
	}
	add_reindented(out, text, old_indent, indent, options);
	return true;
}

/* The lines of a copied block collection, with the comments and blank lines among them. */
static bool add_copied_entries(struct buf *out, const struct node *node, size_t indent,
			       bool on_this_line, const struct emit_options *options)
{
	const struct origin *origin = copyable(node, options);
	struct str file = origin ? origin->source->text : STR_NONE;
	struct span span;

	if (!origin || origin->source->items.at[origin->value].flags & ITEM_FLOW ||
	    !ends_safely(origin, options))
		return false;
	span = origin->source->spans.at[origin->value];
	buf_add_repeated(out, ' ', on_this_line ? 0 : indent);
	add_reindented(out, str_slice(file, span.body, comments_line_end(origin->source, span.end)),
		       line_column(file, span.body), indent, options);
	buf_add(out, options->newline);
	return true;
}

static enum style key_style_of(const struct node *child, const struct emit_options *options)
{
	const struct origin *origin = origin_in(child, &yaml_format);
	enum style style = origin && origin->key != NO_ITEM && !options->json
				   ? origin->source->items.at[origin->key].style
				   : options->key_style;

	return style < STYLE_LITERAL ? style : STYLE_DOUBLE;
}

/* A copied key such as `on` stays without quotes, so that each reader takes it as it did. */
static bool stays_plain(const struct node *child, bool in_flow, const struct emit_options *options)
{
	const struct origin *origin = options->json ? NULL : origin_in(child, &yaml_format);
	const struct item *key =
		origin && origin->key != NO_ITEM ? &origin->source->items.at[origin->key] : NULL;

	return key && key->style == STYLE_PLAIN && key->flags == 0 &&
	       str_equal(source_text(origin->source, key), node_key(child)) &&
	       quote_allows_plain(node_key(child), in_flow);
}

/* Adds the key and its colon. */
static void add_key(struct buf *out, const struct node *child, size_t indent, bool in_flow,
		    const struct emit_options *options)
{
	size_t start = out->len;

	if (stays_plain(child, in_flow, options))
		buf_add(out, node_key(child));
	else
		add_key_text(out, node_key(child), key_style_of(child, options), in_flow);
	if (out->len - start > LONGEST_SIMPLE_KEY) {
		out->len = start;
		buf_add(out, STR("? "));
		add_key_text(out, node_key(child), key_style_of(child, options), in_flow);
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
	bool is_padded = bracket_is_padded(options->neighbours, node, false);

	buf_add_char(out, node->type == TYPE_MAP ? '{' : '[');
	buf_add_repeated(out, ' ', is_padded);
	FOR_CHILDREN (child, node) {
		emit_flow_entry(out, child, options);
		if (node_next(child))
			buf_add(out, STR(", "));
	}
	buf_add_repeated(out, ' ', is_padded);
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
		.neighbours = options->neighbours,
	};

	json_add_value(out, node, &layout);
}

void emit_flow(struct buf *out, const struct node *node, const struct emit_options *options)
{
	if (options->json && suits_json(node)) {
		add_json(out, node, options);
		return;
	}
	if (origin_kept_alias(node).len) {
		buf_add(out, origin_kept_alias(node));
		return;
	}
	if (add_properties(out, node))
		buf_add_char(out, ' ');
	if (node_is_collection(node))
		add_brackets(out, node, options);
	else
		emit_scalar(out, node, emit_quotes(node, true, options), true, &one_line);
}

static bool suits_block(const struct node *node, enum lead lead, const struct emit_options *options)
{
	struct str text = node_value(node);

	if (options->no_literals)
		return false;
	/* At the root, readers disagree on what an indentation digit counts from. */
	return quote_allows_block(text) && !(options->no_keeping && quote_needs_keeping(text)) &&
	       !((lead == LEAD_NOTHING || options->step > 9) && quote_needs_indent_digit(text));
}

/* About where the value of an entry at this indentation starts. */
static size_t value_column(const struct node *node, size_t indent)
{
	bool has_key = node->parent && node->parent->type == TYPE_MAP;

	return indent + (has_key ? node_key(node).len : 0) + strlen(": ");
}

static void add_text(struct buf *out, const struct node *node, enum lead lead, size_t indent,
		     const struct emit_options *options)
{
	size_t column = value_column(node, indent);
	struct text_style text = yaml_choose_text_style(
		lead == LEAD_NOTHING ? NULL : options->neighbours, node, column);
	struct wrap wrap = {options->newline, column, indent + options->step, text.width};

	if (text.style != STYLE_PLAIN && suits_block(node, lead, options)) {
		quote_add_block_header(out, node_value(node), text.style, options->step);
		buf_add(out, options->newline);
		quote_add_block_body(out, node_value(node), text.style, &wrap);
		return;
	}
	/* A comment needs the end of the first line. */
	if (text.style != STYLE_PLAIN || text.width == 0 || node_comment(node).len ||
	    origin_has_comments(node)) {
		wrap = one_line;
	} else if (text.starts_below && lead == LEAD_COLON && str_ends(buf_str(out), STR(": "))) {
		out->len--;
		buf_add(out, options->newline);
		buf_add_repeated(out, ' ', wrap.indent);
		wrap.column = wrap.indent;
	}
	emit_scalar(out, node, emit_quotes(node, false, options), false, &wrap);
	buf_add(out, options->newline);
}

static void add_leaf(struct buf *out, const struct node *node, enum lead lead, size_t indent,
		     const struct emit_options *options)
{
	if (emit_copied_value(out, node, lead, indent, options)) {
		buf_add(out, options->newline);
		return;
	}
	if (node->type == TYPE_STR) {
		add_text(out, node, lead, indent, options);
		return;
	}
	if (node_is_collection(node))
		add_brackets(out, node, options);
	else if (node->type == TYPE_NULL && node_value(node).len == 0)
		buf_add(out, lead == LEAD_NOTHING ? STR("null") : STR_NONE);
	else
		emit_scalar(out, node, STYLE_PLAIN, false, &one_line);
	buf_add(out, options->newline);
}

/* Whether the node's text may end in a block scalar of which blank lines would become a part. */
static bool ends_in_kept_newlines(const struct node *node)
{
	while (node_first(node))
		node = node_last(node);
	return quote_needs_keeping(node_value(node));
}

static size_t gap_above(const struct node *node, const struct emit_options *options)
{
	if (origin_in(node, &yaml_format))
		return node_origin(node)->follows_blank_line;
	return options->neighbours ? blank_lines_above(options->neighbours, node) : 0;
}

void emit_entries(struct buf *out, const struct node *node, size_t indent, bool on_this_line,
		  const struct emit_options *options)
{
	const struct node *previous = NULL;
	struct copied_merge merge;

	if (add_copied_entries(out, node, indent, on_this_line, options))
		return;
	merge = copied_merge_of(node);
	if (merge.text.len) {
		buf_add_repeated(out, ' ', on_this_line ? 0 : indent);
		add_reindented(out, merge.text, merge.column, indent, options);
		buf_add(out, options->newline);
		on_this_line = false;
	}
	FOR_CHILDREN (child, node) {
		size_t gap = previous ? gap_above(child, options) : 0;

		if (merge.text.len && copied_merge_brings(child))
			continue;
		if (gap && !ends_in_kept_newlines(previous))
			blank_lines_add(out, gap, options->newline);
		previous = child;
		if (!on_this_line)
			buf_add_repeated(out, ' ', indent);
		on_this_line = false;
		emit_entry(out, child, indent, options);
	}
}

static bool copies_brackets(const struct node *node, const struct emit_options *options)
{
	const struct origin *origin = node_is_collection(node) ? copyable(node, options) : NULL;

	return origin && inline_item(origin);
}

bool emit_prefers_flow(const struct node *node, size_t indent, const struct emit_options *options)
{
	return !origin_in(node, &yaml_format) &&
	       yaml_chooses_flow(options->neighbours, node, value_column(node, indent));
}

size_t emit_child_indent(const struct node *node, enum lead lead, size_t indent,
			 const struct emit_options *options)
{
	if (lead == LEAD_COLON && node->type == TYPE_SEQ)
		return indent +
		       yaml_choose_sequence_step(options->neighbours, node, options->sequence_step);
	if (lead == LEAD_COLON)
		return indent + options->step;
	return lead == LEAD_DASH ? indent + options->dash_width : 0;
}

static bool needs_own_line(const struct node *node)
{
	const struct origin *origin = origin_in(node, &yaml_format);
	const struct node *first = node_first(node);

	return node_comment(node).len || (origin && origin->first_line) ||
	       str_trim(node_comment_of(first, TYPE_ABOVE)).len ||
	       str_trim(node_comment_of(first, TYPE_DETACHED)).len;
}

/* From after the lead to the end of the last line. `indent` is the column of the lead's entry. */
static void add_value(struct buf *out, const struct node *node, enum lead lead, size_t indent,
		      const struct emit_options *options)
{
	struct str alias = origin_kept_alias(node);
	bool has_properties = node_tag(node).len || origin_moved_anchor(node).len;
	bool is_leaf = !node_first(node) || copies_brackets(node, options) ||
		       emit_prefers_flow(node, indent, options);
	/* An item with a comment keeps its dash's line for it, or the first entry would own it. */
	bool starts_below = !is_leaf && (lead == LEAD_COLON || has_properties ||
					 (lead == LEAD_DASH && needs_own_line(node)));
	bool is_blank = (node->type == TYPE_NULL && node_value(node).len == 0 && !has_properties) ||
			(starts_below && !has_properties);

	if (alias.len) {
		buf_add_repeated(out, ' ', lead == LEAD_DASH ? options->dash_width - 1 : 1);
		buf_add(out, alias);
		buf_add(out, options->newline);
		return;
	}
	if (lead != LEAD_NOTHING && !is_blank)
		buf_add_repeated(out, ' ', lead == LEAD_DASH ? options->dash_width - 1 : 1);
	if (add_properties(out, node) && is_leaf &&
	    (node->type != TYPE_NULL || node_value(node).len || lead == LEAD_NOTHING))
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
