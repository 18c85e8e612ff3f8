/* YAML, and YAML as the front matter of Markdown. */
#include "format/format.h"

#include "base/utf8.h"
#include "format/lines.h"
#include "format/yaml/layout.h"
#include "format/yaml/read.h"
#include "format/yaml/splice.h"

static bool spell(struct buf *out, const struct tree *tree, const struct spelling *spelling,
		  struct error *error)
{
	const struct source *model = spelling->model;
	struct emit_options options = EMIT_DEFAULTS;

	(void)error;
	if (model && model->docs.count)
		options = layout_of(model, model->docs.at[0].root).options;
	else if (model)
		options.newline = line_break(model->text, 0);
	emit_document(out, tree->root, &options);
	return true;
}

static size_t find_document(struct str text, size_t from)
{
	for (const char *found; (found = memmem(text.ptr + from, text.len - from, "\n---", 4));) {
		from = (size_t)(found - text.ptr) + 4;
		if (char_in(str_at(text, from), " \r\n"))
			return from - 3;
	}
	return text.len;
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
	.spell = spell,
	.splice = yaml_splice,
};

static bool is_fence(struct str text, size_t at, struct str fence)
{
	return str_starts(str_skip(text, at), fence) &&
	       skip_blanks(text, at + fence.len) == line_end(text, at);
}

/* From the opening --- up to the closing one. A file without both has no front matter. */
static struct str front_matter(struct str text)
{
	size_t at = str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0;

	if (is_fence(text, at, STR("---")))
		while ((at = line_next(text, at)) < text.len)
			if (is_fence(text, at, STR("---")) || is_fence(text, at, STR("...")))
				return (struct str){text.ptr, at};
	return (struct str){text.ptr, 0};
}

const struct format markdown_format = {
	.name = "Markdown",
	.suffixes = (const char *const[]){".md", ".markdown", ".mdx", NULL},
	.base = &yaml_format,
	.only_named = true,
	.one_document = true,
	.bare_values = true,
	.typed_keys = true,
	.comment_mark = "#",
	.parse = yaml_read,
	.front = front_matter,
	.adapt = emit_adapt,
	.spell = spell,
	.splice = yaml_splice,
};
