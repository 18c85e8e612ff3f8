#include "format/toml/emit.h"

#include "format/blank_lines.h"
#include "format/bracket_style.h"
#include "format/double_quotes.h"
#include "format/lines.h"
#include "format/origin.h"
#include "format/toml/choose_style.h"
#include "format/toml/lexer.h"
#include "format/toml/numbers_and_dates.h"
#include "format/toml/read.h"
#include "row/path.h"

static bool has_control(struct str text, const char *allowed)
{
	for (size_t i = 0; i < text.len; i++)
		if (toml_is_control(text.ptr[i]) && !char_in(text.ptr[i], allowed))
			return true;
	return false;
}

/* As between double quotes, but without them. */
static void add_escaped(struct buf *out, struct str text)
{
	size_t start = out->len;

	double_quotes_add(out, text);
	out->len -= 2;
	memmove(out->ptr + start, out->ptr + start + 1, out->len - start);
}

/* Between triple quotes, a quote needs an escape only where another could follow it. */
static void add_basic_line(struct buf *out, struct str line)
{
	while (line.len) {
		bool has_quote = str_has(line, '"');

		add_escaped(out, str_cut(&line, '"'));
		if (has_quote)
			buf_add_cstr(out, line.len == 0 || line.ptr[0] == '"' ? "\\\"" : "\"");
	}
}

/* A line break right after the opening quotes is no part of the string. */
static void add_multiline(struct buf *out, struct str text, struct str like, struct str newline)
{
	bool literal = like.ptr[0] == '\'' && !has_control(text, "\t\n") &&
		       !str_contains(text, STR("'''"));
	struct str quotes = literal ? STR("'''") : STR("\"\"\"");

	buf_add(out, quotes);
	if (char_in(str_at(like, quotes.len), "\r\n") || str_starts(text, STR("\n")))
		buf_add(out, newline);
	while (text.len) {
		bool has_break = str_has(text, '\n');

		(literal ? buf_add : add_basic_line)(out, str_cut(&text, '\n'));
		buf_add(out, has_break ? newline : STR_NONE);
	}
	buf_add(out, quotes);
}

void toml_add_string(struct buf *out, struct str text, struct str like, struct str newline)
{
	if (toml_is_multiline(like)) {
		add_multiline(out, text, like, newline);
	} else if (str_at(like, 0) == '\'' && !has_control(text, "\t") && !str_has(text, '\'')) {
		buf_add_char(out, '\'');
		buf_add(out, text);
		buf_add_char(out, '\'');
	} else {
		double_quotes_add(out, text);
	}
}

void toml_add_key(struct buf *out, struct str segment, struct str like)
{
	struct buf key = {0};

	if (!toml_is_quote(str_at(like, 0)) && toml_can_be_bare(segment_unmarked(segment))) {
		buf_add(out, segment_unmarked(segment));
		return;
	}
	segment_decode(&key, segment);
	toml_add_string(out, buf_str(&key), like, STR_NONE);
	buf_free(&key);
}

void toml_add_new_key(struct buf *out, const struct node *node, struct neighbours *neighbours)
{
	const struct origin *origin = origin_in(node, &toml_format);
	struct str like;

	if (origin && origin->key != NO_ITEM)
		like = (struct str){
			origin->source->text.ptr + origin->source->spans.at[origin->key].start, 1};
	else
		like = toml_choose_key_quotes(neighbours, node);
	toml_add_key(out, node_key(node), like);
}

bool toml_can_have_header(const struct node *node)
{
	if (node->type != TYPE_SEQ)
		return node->type == TYPE_MAP;
	FOR_CHILDREN (item, node)
		if (item->type != TYPE_MAP)
			return false;
	return node_count(node) > 0;
}

bool toml_fits_line(const struct node *node)
{
	return bracket_width(node) <= USUAL_WIDTH;
}

bool toml_copied_from(const struct node *node, enum toml_form form)
{
	const struct origin *origin = origin_in(node, &toml_format);

	return origin && toml_form_of(origin->source, origin->value) == form;
}

static bool is_copied_as_pairs(const struct node *node)
{
	return toml_copied_from(node, TOML_INLINE) || toml_copied_from(node, TOML_DOTTED);
}

static bool is_copied_as_sections(const struct node *node)
{
	return origin_in(node, &toml_format) && !is_copied_as_pairs(node);
}

static bool has_copied_text(const struct node *node)
{
	return toml_copied_from(node, TOML_INLINE) && origin_if_unchanged(node, &toml_format);
}

/* The lines of a string in triple quotes are its contents, and so keep their indentation. */
bool toml_add_copied_value(struct buf *out, const struct node *node, struct str margin,
			   struct str newline)
{
	const struct origin *origin = node_origin(node);
	struct str text = origin && has_copied_text(node) ? origin_text(origin) : STR_NONE;
	size_t old_margin = 0;

	if (text.len == 0 || (newline.len == 0 && str_has(text, '\n')))
		return false;
	if (str_contains(text, STR("\"\"\"")) || str_contains(text, STR("'''")))
		margin = STR_NONE;
	else if (str_has(text, '\n'))
		old_margin = line_margin(origin->source->text,
					 origin->source->spans.at[origin->value].entry)
				     .len;
	lines_add_reindented(out, text, old_margin, margin, newline);
	return true;
}

static void add_on_one_line(struct buf *out, const struct node *node,
			    const struct toml_emit_options *options)
{
	bool is_table = node->type == TYPE_MAP;
	bool is_padded = bracket_is_padded(options->neighbours, node, is_table);

	buf_add_char(out, is_table ? '{' : '[');
	buf_add_repeated(out, ' ', is_padded);
	FOR_CHILDREN (child, node) {
		if (is_table) {
			toml_add_new_key(out, child, options->neighbours);
			buf_add(out, STR(" = "));
		}
		toml_add_inline(out, child, STR_NONE, true, options);
		buf_add(out, node_next(child) ? STR(", ") : STR_NONE);
	}
	buf_add_repeated(out, ' ', is_padded);
	buf_add_char(out, is_table ? '}' : ']');
}

static void add_on_lines(struct buf *out, const struct node *array,
			 const struct bracket_style *style, const struct toml_emit_options *options)
{
	struct toml_emit_options inside = *options;
	struct buf margin = {0};

	buf_add(&margin, options->pair_margin);
	buf_add(&margin, style->unit);
	inside.pair_margin = buf_str(&margin);
	buf_add_char(out, '[');
	FOR_CHILDREN (item, array) {
		bool breaks = bracket_breaks_before(style, out, item);

		buf_add(out, breaks ? options->newline : STR(" "));
		buf_add(out, breaks ? inside.pair_margin : STR_NONE);
		toml_add_inline(out, item, STR_NONE, !breaks, &inside);
		buf_add_repeated(out, ',', node_next(item) || style->last_comma);
	}
	buf_add(out, options->newline);
	buf_add(out, options->pair_margin);
	buf_add_char(out, ']');
	buf_free(&margin);
}

/* Without a model, an array inside another value's line is broken only if it is very long. */
static struct bracket_style array_style(const struct node *array, bool is_nested,
					const struct toml_emit_options *options)
{
	size_t column = options->pair_margin.len;
	struct bracket_style style;

	if (array->parent && array->parent->type == TYPE_MAP)
		column += node_key(array).len + strlen(" = ");
	style = bracket_style_of(options->neighbours, array, column, is_nested);
	if (style.lines != BRACKETS_UNDECIDED)
		return style;
	if (column + bracket_width(array) <= (is_nested ? 2 * USUAL_WIDTH : USUAL_WIDTH))
		return (struct bracket_style){BRACKETS_ON_ONE_LINE};
	return (struct bracket_style){BRACKETS_LINE_EACH, TOML_INDENT, .last_comma = true};
}

static void add_brackets(struct buf *out, const struct node *node, bool is_nested,
			 const struct toml_emit_options *options)
{
	struct bracket_style style = {BRACKETS_ON_ONE_LINE};

	if (node->type == TYPE_SEQ && node_first(node) && options->newline.len)
		style = array_style(node, is_nested, options);
	if (style.lines == BRACKETS_ON_ONE_LINE)
		add_on_one_line(out, node, options);
	else
		add_on_lines(out, node, &style, options);
}

void toml_add_inline(struct buf *out, const struct node *node, struct str like, bool is_nested,
		     const struct toml_emit_options *options)
{
	if (toml_add_copied_value(out, node, STR_NONE, STR_NONE))
		return;
	if (origin_quotes(node) == STYLE_SINGLE && !toml_is_multiline(like))
		like = STR("'");
	if (node->type == TYPE_STR && !toml_is_quote(str_at(like, 0)))
		like = toml_choose_quotes(options->neighbours, node);
	if (node_is_collection(node))
		add_brackets(out, node, is_nested, options);
	else if (node->type == TYPE_STR)
		toml_add_string(out, node_value(node), like, options->newline);
	else
		buf_add(out, toml_word_of_row(node_value(node)));
}

/* A string in triple quotes would leave no room for a comment on its first line. */
static bool is_long_text(const struct node *node)
{
	return str_has(str_trim(node_value(node)), '\n') && node_comment(node).len == 0;
}

void toml_add_pair_value(struct buf *out, const struct node *node,
			 const struct toml_emit_options *options)
{
	if (toml_add_copied_value(out, node, options->pair_margin, options->newline))
		return;
	toml_add_inline(out, node,
			is_long_text(node) ? toml_choose_triple_quotes(options->neighbours, node)
					   : STR_NONE,
			false, options);
}

static void add_key_below(struct buf *out, const struct node *table, const struct node *node,
			  struct neighbours *neighbours)
{
	if (node->parent != table) {
		add_key_below(out, table, node->parent, neighbours);
		buf_add_char(out, '.');
	}
	toml_add_new_key(out, node, neighbours);
}

/* A copy's = keeps its blanks, which may line it up with others. */
static struct str equals_sign_of(const struct node *node)
{
	const struct origin *origin = node_origin(node);
	const struct source *source = origin ? origin->source : NULL;
	size_t end;

	if (!origin || !toml_copied_from(node, TOML_INLINE) || origin->key == NO_ITEM)
		return STR(" = ");
	end = source->spans.at[origin->value].start;
	return str_slice(source->text, source->spans.at[origin->key].end, end);
}

/* A copy from TOML has a form of its own. */
static enum toml_table_style chosen_style(const struct node *node,
					  const struct toml_emit_options *options)
{
	if (origin_in(node, &toml_format) || !toml_can_have_header(node))
		return TOML_STYLE_NONE;
	return toml_choose_table_style(options->neighbours, node);
}

static bool must_be_pair(const struct node *node, const struct toml_emit_options *options)
{
	enum toml_table_style style = chosen_style(node, options);

	return !toml_can_have_header(node) || is_copied_as_pairs(node) ||
	       style == TOML_STYLE_INLINE || style == TOML_STYLE_DOTTED;
}

/* A table that is too long for one line gets dotted keys, unless its neighbours are inline. */
static bool takes_dotted_keys(const struct node *node, const struct toml_emit_options *options)
{
	enum toml_table_style style = chosen_style(node, options);

	return node->type == TYPE_MAP && node_first(node) && node_comment(node).len == 0 &&
	       !has_copied_text(node) && style != TOML_STYLE_INLINE &&
	       (style == TOML_STYLE_DOTTED || toml_copied_from(node, TOML_DOTTED) ||
		!toml_fits_line(node));
}

static size_t gap_above(const struct node *node, const struct toml_emit_options *options)
{
	if (node == node_first(node->parent))
		return 0;
	if (origin_in(node, &toml_format))
		return node_origin(node)->follows_blank_line;
	return options->neighbours ? blank_lines_above(options->neighbours, node) : 0;
}

static void add_pairs(struct buf *out, const struct node *table, const struct node *node,
		      const struct toml_emit_options *options)
{
	blank_lines_add(out, gap_above(node, options), options->newline);
	if (takes_dotted_keys(node, options)) {
		FOR_CHILDREN (child, node)
			add_pairs(out, table, child, options);
		return;
	}
	buf_add(out, options->pair_margin);
	add_key_below(out, table, node, options->neighbours);
	buf_add(out, equals_sign_of(node));
	toml_add_pair_value(out, node, options);
	buf_add(out, options->newline);
}

static void add_header(struct buf *out, const struct node *table, struct str name,
		       const struct toml_emit_options *options)
{
	size_t brackets = table->parent->type == TYPE_SEQ ? 2 : 1;

	buf_add(out, out->len ? options->newline : STR_NONE);
	buf_add(out, options->header_margin);
	buf_add_repeated(out, '[', brackets);
	buf_add(out, name);
	buf_add_repeated(out, ']', brackets);
	buf_add(out, options->newline);
}

/*
 * Headers must follow all of a table's pairs. Up to the child that this returns, a small table
 * therefore keeps its place by being inline. NULL if no child is a plain value.
 */
static const struct node *last_inline_child(const struct node *table,
					    const struct toml_emit_options *options)
{
	const struct node *last = NULL;

	FOR_CHILDREN (child, table)
		if (must_be_pair(child, options))
			last = child;
	while (last && options->prefers_inline && node_next(last) &&
	       toml_fits_line(node_next(last)) &&
	       chosen_style(node_next(last), options) == TOML_STYLE_NONE)
		last = node_next(last);
	return last;
}

static bool is_pair(const struct node *child, bool may_be_inline,
		    const struct toml_emit_options *options)
{
	return must_be_pair(child, options) || (may_be_inline && !is_copied_as_sections(child) &&
						(options->keeps_order || toml_fits_line(child)));
}

static void add_child_sections(struct buf *out, const struct node *child, struct buf *name,
			       const struct toml_emit_options *options)
{
	size_t length = name->len;

	buf_add(name, length ? STR(".") : STR_NONE);
	toml_add_new_key(name, child, options->neighbours);
	toml_add_sections(out, child, name, options);
	name->len = length;
}

static bool needs_header(const struct node *table, bool has_pairs)
{
	return has_pairs || table->parent->type == TYPE_SEQ || node_count(table) == 0 ||
	       node_has_comment_text(table) || toml_copied_from(table, TOML_HEADED) ||
	       (origin_has_comments(table) && !toml_copied_from(table, TOML_IMPLIED));
}

static void add_table(struct buf *out, const struct node *table, struct buf *name,
		      const struct toml_emit_options *options)
{
	const struct node *last_inline = last_inline_child(table, options);
	bool may_be_inline = last_inline;

	if (name->len && needs_header(table, last_inline))
		add_header(out, table, buf_str(name), options);
	FOR_CHILDREN (child, table) {
		if (is_pair(child, may_be_inline, options))
			add_pairs(out, table, child, options);
		may_be_inline &= child != last_inline;
	}
	may_be_inline = last_inline;
	FOR_CHILDREN (child, table) {
		if (!is_pair(child, may_be_inline, options))
			add_child_sections(out, child, name, options);
		may_be_inline &= child != last_inline;
	}
}

void toml_add_sections(struct buf *out, const struct node *node, struct buf *name,
		       const struct toml_emit_options *options)
{
	if (node->type == TYPE_MAP) {
		add_table(out, node, name, options);
		return;
	}
	FOR_CHILDREN (table, node)
		add_table(out, table, name, options);
}
