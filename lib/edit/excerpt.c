#include "edit/excerpt.h"

#include "base/utf8.h"
#include "edit/copy_comments.h"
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

static struct node *tree_of(const struct excerpt *excerpt, struct arena *arena)
{
	struct node *value = origin_tree(arena, excerpt->format, excerpt->source, excerpt->item);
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
	/* A minified file is one long line, which must not be searched for each of its values. */
	struct str start = {excerpt->source->text.ptr, excerpt->source->text.len < NEWLINE_SAMPLE
							       ? excerpt->source->text.len
							       : NEWLINE_SAMPLE};
	struct str newline = line_break(start, 0);
	bool ok = reparse_and_compare(&reparse, plain, &root, 1);

	if (ok)
		copy_comments(&(struct comment_copy){excerpt->format, &parsed, true, 0, &edits},
			      &copies);
	if (ok && edits.list.count) {
		text_edits_apply(&edits, plain, &text);
		plain = buf_str(&text);
		ok = reparse_and_compare(&reparse, plain, &root, 1);
	}
	if (ok)
		lines_add_reindented(out, plain, 0, STR_NONE, newline);
	buf_free(&text);
	text_edits_free(&edits);
	free(copies.at);
	source_free(&parsed);
	return ok;
}

/* Where documents have no markers, a file's only document is all of its text. */
static bool is_whole_file(const struct excerpt *excerpt)
{
	return !excerpt->format->separator && !excerpt->format->front &&
	       excerpt->source->docs.count == 1 &&
	       excerpt->source->docs.at[0].root == excerpt->item;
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

bool excerpt_add(struct buf *out, const struct excerpt *excerpt, struct error *error)
{
	struct str file = excerpt->source->text;
	struct arena arena = {0};
	struct buf plain = {0};
	struct tree tree = {excerpt->name};
	struct emit_target target = target_of(excerpt);
	bool ok;

	if (is_whole_file(excerpt)) {
		buf_add(out, str_skip(file, str_starts(file, UTF8_BOM) ? UTF8_BOM.len : 0));
		buf_add(out,
			line_start(file, file.len) < file.len ? line_break(file, 0) : STR_NONE);
		return true;
	}
	tree.root = tree_of(excerpt, &arena);
	ok = excerpt->format->emit(&plain, &tree, &target, error) &&
	     add_with_comments(out, excerpt, tree.root, buf_str(&plain), error);
	buf_free(&plain);
	arena_free(&arena);
	return ok;
}
