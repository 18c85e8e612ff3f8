/* YAML, and YAML as the front matter of Markdown. */
#include "format/format.h"

#include "format/front_matter.h"
#include "format/lines.h"
#include "format/yaml/layout.h"
#include "format/yaml/read.h"
#include "format/yaml/splice.h"

static bool emit(struct buf *out, const struct tree *tree, const struct emit_target *target,
		 struct error *error)
{
	const struct source *model = target->model;
	struct emit_options options = EMIT_DEFAULTS;

	(void)error;
	if (model && model->docs.count)
		options = layout_of(model, model->docs.at[0].root).options;
	else if (model)
		options.newline = line_break(model->text, 0);
	options.neighbours = target->neighbours;
	emit_document(out, tree->root, &options);
	return true;
}

void format_show_inline(struct buf *out, const struct node *node)
{
	emit_flow(out, node, &EMIT_DEFAULTS);
}

void format_show_block(struct buf *out, const struct node *node)
{
	emit_document(out, node, &EMIT_DEFAULTS);
}

static size_t find_document(struct str text, size_t from)
{
	while ((from = line_find(text, from, '-')) < text.len)
		if (str_starts(str_skip(text, from), STR("---")) &&
		    char_in(str_at(text, from + 3), " \r\n"))
			break;
	return from;
}

const struct format yaml_format = {
	.name = "YAML",
	.suffixes = (const char *const[]){".yaml", ".yml", NULL},
	.bare_values = true,
	.typed_keys = true,
	.comment_mark = "#",
	.separator = "---",
	.parse = yaml_read,
	.find_document = find_document,
	.adapt = emit_adapt,
	.emit = emit,
	.splice = yaml_splice,
};

const struct format markdown_format = {
	.name = "Markdown",
	.suffixes = (const char *const[]){".md", ".markdown", ".mdx", ".qmd", ".rmd", NULL},
	.base = &yaml_format,
	.only_named = true,
	.one_document = true,
	.bare_values = true,
	.typed_keys = true,
	.comment_mark = "#",
	.parse = yaml_read_after_fence,
	.front = front_matter_of,
	.adapt = emit_adapt,
	.emit = emit,
	.splice = yaml_splice,
};
