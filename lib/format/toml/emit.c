#include "format/toml/emit.h"

#include "format/double_quotes.h"
#include "format/lines.h"
#include "format/origin.h"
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

static bool can_be_bare(struct str key)
{
	for (size_t i = 0; i < key.len; i++)
		if (!toml_is_bare_key_char(key.ptr[i]))
			return false;
	return key.len > 0;
}

void toml_add_key(struct buf *out, struct str segment, struct str like)
{
	struct buf key = {0};

	if (!toml_is_quote(str_at(like, 0)) && can_be_bare(segment_unmarked(segment))) {
		buf_add(out, segment_unmarked(segment));
		return;
	}
	segment_decode(&key, segment);
	toml_add_string(out, buf_str(&key), like, STR_NONE);
	buf_free(&key);
}

enum { LINE_BYTES = 80 };

bool toml_can_have_header(const struct node *node)
{
	if (node->type != TYPE_SEQ)
		return node->type == TYPE_MAP;
	FOR_CHILDREN (item, node)
		if (item->type != TYPE_MAP)
			return false;
	return node_count(node) > 0;
}

/* Takes about the value's width from *room. False as soon as that runs out. */
static bool take_room(const struct node *node, size_t *room)
{
	size_t width = node_value(node).len + strlen("\"\", ");

	if (width > *room)
		return false;
	*room -= width;
	FOR_CHILDREN (child, node) {
		width = node->type == TYPE_MAP ? node_key(child).len + strlen(" = ") : 0;
		if (width > *room || node_has_comments(child) || origin_has_comments(child))
			return false;
		*room -= width;
		if (!take_room(child, room))
			return false;
	}
	return true;
}

bool toml_fits_line(const struct node *node)
{
	size_t room = LINE_BYTES;

	return take_room(node, &room);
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

static void add_brackets(struct buf *out, const struct node *node)
{
	bool is_table = node->type == TYPE_MAP;
	const char *padding = is_table && node_count(node) ? " " : "";

	buf_add_char(out, is_table ? '{' : '[');
	buf_add_cstr(out, padding);
	FOR_CHILDREN (child, node) {
		if (is_table) {
			toml_add_key(out, node_key(child), STR_NONE);
			buf_add(out, STR(" = "));
		}
		toml_add_inline(out, child, STR_NONE, STR_NONE);
		buf_add(out, node_next(child) ? STR(", ") : STR_NONE);
	}
	buf_add_cstr(out, padding);
	buf_add_char(out, is_table ? '}' : ']');
}

void toml_add_inline(struct buf *out, const struct node *node, struct str like, struct str newline)
{
	if (toml_add_copied_value(out, node, STR_NONE, STR_NONE))
		return;
	if (origin_quotes(node) == STYLE_SINGLE && !toml_is_multiline(like))
		like = STR("'");
	if (node_is_collection(node))
		add_brackets(out, node);
	else if (node->type == TYPE_STR)
		toml_add_string(out, node_value(node), like, newline);
	else
		buf_add(out, toml_word_of_row(node_value(node)));
}

static bool is_long_array(const struct node *node)
{
	return node->type == TYPE_SEQ && !toml_fits_line(node);
}

static void start_line(struct buf *out, size_t depth, const struct toml_emit_options *options)
{
	buf_add(out, options->newline);
	buf_add(out, options->pair_margin);
	while (depth--)
		buf_add(out, TOML_INDENT);
}

static void add_long_array(struct buf *out, const struct node *array, size_t depth,
			   const struct toml_emit_options *options)
{
	buf_add_char(out, '[');
	FOR_CHILDREN (item, array) {
		start_line(out, depth + 1, options);
		if (is_long_array(item))
			add_long_array(out, item, depth + 1, options);
		else
			toml_add_inline(out, item, STR_NONE, STR_NONE);
		buf_add_char(out, ',');
	}
	start_line(out, depth, options);
	buf_add_char(out, ']');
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
	if (is_long_array(node))
		add_long_array(out, node, 0, options);
	else
		toml_add_inline(out, node, is_long_text(node) ? STR("\"\"\"\n") : STR_NONE,
				options->newline);
}

/* A copy's key keeps its quotes. */
static void add_own_key(struct buf *out, const struct node *node)
{
	const struct origin *origin = origin_in(node, &toml_format);
	struct str like = STR_NONE;

	if (origin && origin->key != NO_ITEM)
		like = (struct str){
			origin->source->text.ptr + origin->source->spans.at[origin->key].start, 1};
	toml_add_key(out, node_key(node), like);
}

static void add_key_below(struct buf *out, const struct node *table, const struct node *node)
{
	if (node->parent != table) {
		add_key_below(out, table, node->parent);
		buf_add_char(out, '.');
	}
	add_own_key(out, node);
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
	return str_between(source->text.ptr + source->spans.at[origin->key].end,
			   source->text.ptr + end);
}

/* A table that is too long for one line gets dotted keys. */
static bool takes_dotted_keys(const struct node *node)
{
	return node->type == TYPE_MAP && node_first(node) && node_comment(node).len == 0 &&
	       !has_copied_text(node) &&
	       (toml_copied_from(node, TOML_DOTTED) || !toml_fits_line(node));
}

static void add_pairs(struct buf *out, const struct node *table, const struct node *node,
		      const struct toml_emit_options *options)
{
	if (origin_in(node, &toml_format) && node_origin(node)->follows_blank_line &&
	    node != node_first(node->parent))
		buf_add(out, options->newline);
	if (takes_dotted_keys(node)) {
		FOR_CHILDREN (child, node)
			add_pairs(out, table, child, options);
		return;
	}
	buf_add(out, options->pair_margin);
	add_key_below(out, table, node);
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
		if (!toml_can_have_header(child) || is_copied_as_pairs(child))
			last = child;
	while (last && options->prefers_inline && node_next(last) &&
	       toml_fits_line(node_next(last)))
		last = node_next(last);
	return last;
}

static bool is_pair(const struct node *child, bool may_be_inline,
		    const struct toml_emit_options *options)
{
	return !toml_can_have_header(child) || is_copied_as_pairs(child) ||
	       (may_be_inline && !is_copied_as_sections(child) &&
		(options->keeps_order || toml_fits_line(child)));
}

static void add_child_sections(struct buf *out, const struct node *child, struct buf *name,
			       const struct toml_emit_options *options)
{
	size_t length = name->len;

	buf_add(name, length ? STR(".") : STR_NONE);
	add_own_key(name, child);
	toml_add_sections(out, child, name, options);
	name->len = length;
}

static bool needs_header(const struct node *table, bool has_pairs)
{
	return has_pairs || table->parent->type == TYPE_SEQ || node_count(table) == 0 ||
	       node_has_comments(table) || toml_copied_from(table, TOML_HEADED) ||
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
