#include "edit/excerpt.h"

#include "base/utf8.h"
#include "edit/copy_comments.h"
#include "edit/serialize.h"
#include "format/lines.h"
#include "format/origin.h"
#include "model/comments.h"
#include "row/path.h"

enum { NEWLINE_SAMPLE = 1024 };

static void note_copy(void *context, struct node *node, uint32_t item)
{
	annotation_list *copies = context;

	if (node_origin(node))
		VEC_PUSH(*copies, (struct annotation){node, item});
}

/* The value has no parent. */
static struct node *as_document(const struct excerpt *excerpt, struct arena *arena,
				struct node *value)
{
	struct buf segment = {0};
	struct node *table;

	if (!excerpt->format->root_is_table || value->type == TYPE_MAP)
		return value;
	table = node_new(arena, STR_NONE, 0);
	node_set(arena, table, TYPE_MAP, STR_NONE, STR_NONE);
	segment_encode(&segment, excerpt->key, false);
	node_set_key(arena, value, buf_str(&segment));
	buf_free(&segment);
	node_append(arena, table, value);
	return table;
}

static struct str newline_of(const struct excerpt *excerpt)
{
	struct str text = excerpt->source ? excerpt->source->text : STR_NONE;

	/* A minified file is one long line, which must not be searched for each of its values. */
	return line_break(
		(struct str){text.ptr, text.len < NEWLINE_SAMPLE ? text.len : NEWLINE_SAMPLE}, 0);
}

static void add_separator(struct buf *out, const struct excerpt *excerpt)
{
	if (!excerpt->continues_stream || !format_syntax(excerpt->format)->separator)
		return;
	buf_add_cstr(out, format_syntax(excerpt->format)->separator);
	buf_add(out, newline_of(excerpt));
}

/* A comment that has no place in the text is left out, as the comments around the value are. */
static bool add_with_comments(struct buf *out, const struct excerpt *excerpt, struct node *root,
			      struct str plain, struct error *error)
{
	struct source parsed = {.wants_spans = true};
	annotation_list copies = {0};
	struct reparse reparse = {excerpt->format, excerpt->name, &parsed,
				  error,           note_copy,     &copies};
	struct text_edits edits = {0};
	struct buf text = {0};
	bool ok = reparse_and_compare(&reparse, plain, &root, 1);

	if (ok)
		copy_comments(&(struct comment_copy){excerpt->format, &parsed, true, 0, &edits},
			      &copies);
	if (ok && edits.list.count) {
		text_edits_apply(&edits, plain, &text);
		plain = buf_str(&text);
		ok = reparse_and_compare(&reparse, plain, &root, 1);
	}
	if (ok) {
		add_separator(out, excerpt);
		lines_add_reindented(out, plain, 0, STR_NONE, newline_of(excerpt));
	}
	buf_free(&text);
	text_edits_free(&edits);
	free(copies.at);
	source_free(&parsed);
	return ok;
}

/*
 * Copied text needs no model, and to study one costs more than to write a small value. Only where
 * new text follows target.indent must the file say how it indents, and whether it has comments.
 */
static struct emit_target target_of(const struct excerpt *excerpt)
{
	struct span span = excerpt->source->spans.at[excerpt->item];
	bool has_lines =
		line_end((struct str){excerpt->source->text.ptr, span.end}, span.start) < span.end;
	bool needs_model = excerpt->format->takes_indent &&
			   (has_lines || comments_between(excerpt->source, span.start, span.end));

	return (struct emit_target){excerpt->name, 2, needs_model ? excerpt->source : NULL};
}

/* The lines above an entry are about its key or its place in a list, which are left behind. */
static struct node *value_of(const struct excerpt *excerpt, struct arena *arena)
{
	struct node *value = origin_tree(arena, excerpt->format, excerpt->source, excerpt->item);
	struct origin *origin = ARENA_NEW(arena, struct origin);

	*origin = *node_origin(value);
	if (!origin->is_document)
		origin->above.first = origin->above.end;
	node_set_origin(arena, value, origin);
	return value;
}

bool excerpt_add(struct buf *out, const struct excerpt *excerpt, struct error *error)
{
	struct arena arena = {0};
	struct buf plain = {0};
	struct tree tree = {excerpt->name};
	struct emit_target target = target_of(excerpt);
	bool ok;

	tree.root = as_document(excerpt, &arena, value_of(excerpt, &arena));
	ok = excerpt->format->emit(&plain, &tree, &target, error) &&
	     add_with_comments(out, excerpt, tree.root, buf_str(&plain), error);
	buf_free(&plain);
	arena_free(&arena);
	return ok;
}

bool excerpt_add_node(struct buf *out, const struct excerpt *excerpt, const struct node *value,
		      struct error *error)
{
	struct serialize_options options = {format_syntax(excerpt->format),
					    {STR_NONE, excerpt->format->one_line ? 0 : 2}};
	struct arena arena = {0};
	struct tree tree = {excerpt->name, .root = node_new(&arena, STR_NONE, value->line)};
	size_t length = out->len;
	bool ok;

	node_copy_into(&arena, tree.root, value);
	tree.root = as_document(excerpt, &arena, tree.root);
	add_separator(out, excerpt);
	ok = serialize_tree(out, &tree, &options, error);
	if (!ok)
		out->len = length;
	arena_free(&arena);
	return ok;
}

static void add_lines(struct buf *out, const struct excerpt *excerpt, size_t start, size_t end)
{
	const char *text = excerpt->source->text.ptr;

	buf_add(out, str_between(text + start, text + end));
	if (start < end && !char_in(text[end - 1], "\r\n"))
		buf_add(out, newline_of(excerpt));
}

/*
 * Copies YAML documents, `end` not included. The first one's marker gives way to the stream's
 * separator, above its opening comments, unless the marker has more on its line or follows a
 * directive.
 */
static void copy_documents(struct buf *out, const struct excerpt *excerpt, size_t first, size_t end)
{
	const struct source *source = excerpt->source;
	struct str text = source->text;
	struct str marker = str_from(excerpt->format->separator);
	size_t top = comments_document_start(source, first);
	size_t start = first < end ? source->docs.at[first].start : text.len;
	size_t after = start + marker.len;
	bool has_marker = str_starts(str_skip(text, start), marker) &&
			  (after == text.len || space_length(text, after));
	bool is_bare = has_marker && skip_blanks(text, after) == line_end(text, start);

	if (str_at(text, start) == '%' || (has_marker && !is_bare)) {
		/* Without an end marker, a block scalar before them could take in these lines. */
		if (excerpt->continues_stream && (top < start || !has_marker))
			buf_printf(out, "...%.*s", STR_ARG(newline_of(excerpt)));
	} else {
		add_separator(out, excerpt);
	}
	if (is_bare) {
		add_lines(out, excerpt, top, start);
		top = line_next(text, start);
	}
	add_lines(out, excerpt, top, end ? comments_document_start(source, end) : text.len);
}

/* A line break after such a file would become a part of its last value. */
static bool ends_inside_block_scalar(const struct source *source)
{
	size_t last = source->items.count - 1;

	return source->items.count &&
	       (source->items.at[last].style == STYLE_LITERAL ||
		source->items.at[last].style == STYLE_FOLDED) &&
	       line_start(source->text, source->text.len) < source->spans.at[last].end &&
	       line_start(source->text, source->text.len) < source->text.len;
}

static bool add_by_value(struct buf *out, struct excerpt excerpt, size_t doc, struct error *error)
{
	excerpt.item = excerpt.source->docs.at[doc].root;
	return excerpt_add(out, &excerpt, error);
}

bool excerpt_add_document(struct buf *out, const struct excerpt *excerpt, size_t doc,
			  struct error *error)
{
	size_t count = excerpt->source->docs.count;

	if (!excerpt->format->separator && count < 2)
		return excerpt_add_file(out, excerpt, error);
	if (!excerpt->format->separator ||
	    (doc + 1 == count && ends_inside_block_scalar(excerpt->source)))
		return add_by_value(out, *excerpt, doc, error);
	copy_documents(out, excerpt, doc, count ? doc + 1 : 0);
	return true;
}

bool excerpt_add_file(struct buf *out, const struct excerpt *excerpt, struct error *error)
{
	const struct source *source = excerpt->source;
	size_t count = source->docs.count;
	struct excerpt last = *excerpt;

	if (excerpt->format->front) {
		add_separator(out, excerpt);
		add_lines(out, excerpt, line_next(source->text, 0), source->text.len);
	} else if (ends_inside_block_scalar(source)) {
		if (count > 1)
			copy_documents(out, excerpt, 0, count - 1);
		last.continues_stream |= count > 1;
		return add_by_value(out, last, count - 1, error);
	} else if (excerpt->continues_stream && excerpt->format->separator) {
		copy_documents(out, excerpt, 0, count);
	} else {
		add_lines(out, excerpt, comments_document_start(source, 0), source->text.len);
	}
	return true;
}
