/* JSON, and JSON Lines, which differs only in that nothing new is spread over lines. */
#include "format/format.h"

#include "format/json/infer_layout.h"
#include "format/json/read.h"
#include "format/json/splice.h"
#include "format/lines.h"

static void add_document(struct buf *out, const struct node *root, const struct source *model,
			 size_t indent)
{
	struct json_layout layout = {.newline = STR("\n")};
	struct buf unit = {0};

	if (model) {
		layout = json_infer_layout(model, 0, indent > 0);
	} else if (indent) {
		buf_add_repeated(&unit, ' ', indent);
		layout.unit = buf_str(&unit);
		layout.indented = layout.space_after_colon = true;
	}
	json_add_value(out, root, &layout);
	buf_add(out, model ? line_break(model->text, 0) : layout.newline);
	buf_free(&unit);
}

static bool emit(struct buf *out, const struct tree *tree, const struct emit_target *target,
		 struct error *error)
{
	(void)error;
	add_document(out, tree->root, target->model, target->indent);
	return true;
}

static bool emit_line(struct buf *out, const struct tree *tree, const struct emit_target *target,
		      struct error *error)
{
	(void)error;
	add_document(out, tree->root, target->model, 0);
	return true;
}

static bool splice(struct splicing *splicing, const struct intent *root)
{
	json_splice(splicing, root, true);
	return true;
}

static bool splice_line(struct splicing *splicing, const struct intent *root)
{
	json_splice(splicing, root, false);
	return true;
}

static size_t find_document(struct str text, size_t from)
{
	return line_find(text, from, '{');
}

const struct format json_format = {
	.name = "JSON",
	.suffixes = (const char *const[]){".json", ".jsonc", NULL},
	.one_document = true,
	.takes_indent = true,
	.comments_are_foreign = true,
	.comment_mark = "//",
	.parse = json_read,
	.find_document = find_document,
	.adapt = json_adapt,
	.word_type = json_word_type,
	.emit = emit,
	.splice = splice,
};

const struct format json_lines_format = {
	.name = "JSON",
	.suffixes = (const char *const[]){".jsonl", ".ndjson", NULL},
	.base = &json_format,
	.one_line = true,
	.comments_are_foreign = true,
	.comment_mark = "//",
	.parse = json_read,
	.find_document = find_document,
	.adapt = json_adapt,
	.emit = emit_line,
	.splice = splice_line,
};
