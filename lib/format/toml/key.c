#include "format/toml/key.h"

#include "format/toml/layout.h"
#include "format/toml/lexer.h"
#include "format/toml/quote.h"

static bool has_key(const struct node *node)
{
	return node->parent && node->parent->type == TYPE_MAP;
}

static void add_part(struct buf *out, const struct source *source, const struct node *node)
{
	struct str written = STR_NONE;

	if (!intent_has(node, INTENT_ADDED)) {
		struct span key = source->spans.at[intent_of(node)->item - 1];

		written = toml_between(source, key.start, key.end);
	}
	if (intent_has(node, INTENT_ADDED | INTENT_RENAMED))
		toml_add_key(out, node_key(node), written);
	else
		buf_add(out, written);
}

void toml_add_dotted_key(struct buf *out, const struct source *source, const struct node *table,
			 const struct node *node)
{
	size_t start = out->len;

	if (node == table || !node->parent)
		return;
	toml_add_dotted_key(out, source, table, node->parent);
	if (!has_key(node))
		return;
	buf_add(out, out->len > start ? STR(".") : STR_NONE);
	add_part(out, source, node);
}

/* Goes through the parts from `table` down to the node, which start at `at`. Returns their end. */
static size_t edit_parts(const struct splicing *splicing, const struct node *table,
			 const struct node *node, size_t at)
{
	struct str text = splicing->source->text;
	struct buf part = {0};
	size_t end;

	if (node == table || !node->parent)
		return at;
	at = edit_parts(splicing, table, node->parent, at);
	if (!has_key(node))
		return at;
	while (char_in(text.ptr[at], " \t.["))
		at++;
	end = toml_key_end(text, at);
	if (intent_has(node, INTENT_RENAMED)) {
		toml_add_key(&part, node_key(node), toml_between(splicing->source, at, end));
		text_edits_replace(splicing->edits, at, end, buf_str(&part));
		buf_free(&part);
	}
	return end;
}

void toml_edit_header(const struct splicing *splicing, const struct node *node)
{
	edit_parts(splicing, NULL, node, splicing->source->spans.at[intent_of(node)->item].entry);
}

void toml_edit_pair_key(const struct splicing *splicing, const struct node *table,
			const struct node *node)
{
	const struct source *source = splicing->source;
	size_t start = source->spans.at[intent_of(node)->item].entry;
	const struct node *old_table = node->parent;
	struct buf prefix = {0};

	while (toml_was(source, old_table, TOML_DOTTED))
		old_table = old_table->parent;
	if (old_table != table) {
		toml_add_dotted_key(&prefix, source, table, old_table);
		buf_add_char(&prefix, '.');
		text_edits_replace(splicing->edits, start, start, buf_str(&prefix));
		buf_free(&prefix);
	}
	edit_parts(splicing, old_table, node, start);
}
