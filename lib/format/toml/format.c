/* TOML, and TOML as the front matter of Markdown. */
#include "format/format.h"

#include "format/front_matter.h"
#include "format/toml/emit.h"
#include "format/toml/layout.h"
#include "format/toml/numbers_and_dates.h"
#include "format/toml/splice.h"
#include "model/number.h"

static const struct number_notation notation = {number_add_toml, "a TOML integer must fit 64 bits"};

/* A spelling of TOML's own, such as 1_000 or 0o755, stays, though it reads back in plain digits. */
static const char *adapt_number(struct row *row, struct arena *arena)
{
	struct buf scratch = {0};
	const char *fault;

	if (row->type == toml_word_type(row->value))
		return NULL;
	fault = number_adapt_row(row, YAML_UNSTATED, &notation, arena);
	if (!fault)
		row->value = arena_copy(arena, toml_word_for_row(row->value, row->type, &scratch));
	buf_free(&scratch);
	return fault;
}

static const char *adapt_date(struct row *row, struct arena *arena)
{
	struct buf date = {0};
	enum type type;

	if (toml_word_check(row->value, &type) || type != TYPE_DATE)
		return "the value is no valid date or time; they look like 2030-01-31T23:59:00Z";
	toml_add_date(&date, row->value);
	row->value = arena_take(arena, &date);
	return NULL;
}

static const char *adapt(struct row *row, struct arena *arena)
{
	if (row->tag.len)
		return "TOML has no tags; remove it from the type field to write the value";
	if (str_contains(row->path, STR("/~=")))
		return "TOML has no keys but strings; write ~: in place of ~=";
	switch (scalar_settled_type(row->type, row->value)) {
	case TYPE_NULL:
		return "TOML has no null; remove the key, or give it a value";
	case TYPE_INT:
	case TYPE_FLOAT:
		return adapt_number(row, arena);
	case TYPE_DATE:
		return adapt_date(row, arena);
	case TYPE_BOOL:
		row->value = scalar_is_true(row->value) ? STR("true") : STR("false");
		return NULL;
	case TYPE_STR:
		row->type = TYPE_STR;
		return NULL;
	default:
		return NULL;
	}
}

static bool check_root(const struct node *root, struct str name, struct error *error)
{
	return root->type == TYPE_MAP ||
	       intent_refuse(root, name, "a TOML file is a table; put the value under a key",
			     error);
}

static bool emit(struct buf *out, const struct tree *tree, const struct emit_target *target,
		 struct error *error)
{
	struct toml_emit_options options = {target->model ? toml_newline(target->model)
							  : STR("\n")};
	struct buf document = {0};
	struct buf name = {0};

	if (!check_root(tree->root, tree->file, error))
		return false;
	toml_add_sections(&document, tree->root, &name, &options);
	buf_add(out, buf_str(&document));
	buf_free(&document);
	buf_free(&name);
	return true;
}

static bool splice(struct splicing *splicing, const struct intent *root)
{
	if (!check_root(&root->node, splicing->name, splicing->error))
		return false;
	toml_splice(splicing, &root->node);
	return true;
}

const struct format toml_format = {
	.name = "TOML",
	.suffixes = (const char *const[]){".toml", NULL},
	.one_document = true,
	.root_is_table = true,
	.scatters = true,
	.comment_mark = "#",
	.parse = toml_read,
	.adapt = adapt,
	.word_type = toml_word_type,
	.emit = emit,
	.splice = splice,
};

/* It has no suffixes: a Markdown file's first line chooses it. */
const struct format markdown_toml_format = {
	.name = "Markdown",
	.base = &toml_format,
	.one_document = true,
	.root_is_table = true,
	.scatters = true,
	.comment_mark = "#",
	.parse = toml_read_after_fence,
	.front = front_matter_of,
	.adapt = adapt,
	.emit = emit,
	.splice = splice,
};
