/* A TOML file's change: scalars are replaced, and nothing is added or removed. */
#include "edit/change.h"
#include "format/lines.h"
#include "format/toml/leaves.h"
#include "format/yaml/quote.h"
#include "model/gather.h"

struct toml_file {
	struct change *change;
	struct leaves leaves;
	struct tree tree;
};

static bool load(struct toml_file *file)
{
	struct change *change = file->change;

	if (!leaves_parse(&file->leaves, change->name, change->old_text, change->error))
		return false;
	for (uint32_t i = 0; i < file->leaves.list.count; i++) {
		struct row row = leaf_row(&file->leaves.list.at[i], change->name);
		struct node *node = tree_put(&file->tree, &change->arena, &row, change->error);

		if (!node)
			return false;
		node->flags &= ~NODE_STATED;
		node->origin = i;
	}
	return true;
}

static struct node *find_root(void *context, const struct row *row)
{
	struct toml_file *file = context;

	if (row->doc == 0)
		return file->tree.root;
	error_format(file->change->error, row->file, row->line, "a TOML file has no document %u",
		     row->doc);
	return NULL;
}

static bool has_control(struct str text, const char *allowed)
{
	for (size_t i = 0; i < text.len; i++)
		if (((unsigned char)text.ptr[i] < ' ' || text.ptr[i] == 0x7f) &&
		    !char_in(text.ptr[i], allowed))
			return true;
	return false;
}

static void add_basic_contents(struct buf *out, struct str text)
{
	size_t start = out->len;

	quote_add_double(out, text);
	out->len -= 2;
	memmove(out->ptr + start, out->ptr + start + 1, out->len - start);
}

/* A line break right after the opening quotes is no part of the string. */
static void add_multiline(struct buf *out, struct str text, struct str old, struct str newline)
{
	bool literal =
		old.ptr[0] == '\'' && !has_control(text, "\t\n") && !str_contains(text, STR("'''"));
	struct str quotes = literal ? STR("'''") : STR("\"\"\"");

	buf_add(out, quotes);
	if (char_in(old.ptr[quotes.len], "\r\n") || str_starts(text, STR("\n")))
		buf_add(out, newline);
	while (text.len) {
		bool has_break = str_has(text, '\n');

		(literal ? buf_add : add_basic_contents)(out, str_cut(&text, '\n'));
		buf_add(out, has_break ? newline : STR_NONE);
	}
	buf_add(out, quotes);
}

static void add_string(struct buf *out, struct str text, struct str file, const struct leaf *leaf)
{
	struct str old = str_between(file.ptr + leaf->start, file.ptr + leaf->end);

	if (str_starts(old, STR("'''")) || str_starts(old, STR("\"\"\""))) {
		add_multiline(out, text, old, line_break(file, leaf->start));
	} else if (old.ptr[0] == '\'' && !has_control(text, "\t") && !str_has(text, '\'')) {
		buf_add_char(out, '\'');
		buf_add(out, text);
		buf_add_char(out, '\'');
	} else {
		quote_add_double(out, text);
	}
}

static void replace_scalar(struct toml_file *file, const struct node *node)
{
	struct change *change = file->change;
	const struct leaf *leaf = &file->leaves.list.at[node->origin];
	struct buf *text = &change->scratch;
	struct str value = node->value;

	text->len = 0;
	if (node->type == TYPE_STR)
		add_string(text, value, change->old_text, leaf);
	else if (node->type == TYPE_FLOAT &&
		 (str_ends(value, STR(".inf")) || str_is(value, ".nan")))
		buf_printf(text, "%s%.3s", value.ptr[0] == '-' ? "-" : "",
			   value.ptr + value.len - 3);
	else
		buf_add(text, value);
	edits_replace(&change->edits, leaf->start, leaf->end, buf_str(text));
}

static const char *obstacle(const struct toml_file *file, const struct node *node)
{
	if (node->flags & (NODE_ADDED | NODE_DELETED))
		return "in TOML, values can be replaced but not added or removed; edit the file by "
		       "hand";
	if (node->flags & NODE_REWRITTEN &&
	    (node_is_collection(node) || node->count ||
	     type_is_collection(file->leaves.list.at[node->origin].type)))
		return "in TOML, only a scalar can be replaced, and only by a scalar";
	return NULL;
}

static bool splice(struct toml_file *file, const struct node *node)
{
	const char *reason;

	if (!(node->flags & NODE_DIRTY))
		return true;
	reason = obstacle(file, node);
	if (reason)
		return intent_refuse(node, file->change->name, reason, file->change->error);
	if (node->flags & NODE_REWRITTEN)
		replace_scalar(file, node);
	for (const struct node *child = node->first; child; child = child->next)
		if (!splice(file, child))
			return false;
	return true;
}

/* No leaf comes or goes, so the new text must have the same ones, each saying what its node does.
 */
static bool confirm_leaves(const struct toml_file *file, const struct leaves *found)
{
	struct change *change = file->change;

	for (size_t i = 0; i < found->list.count; i++) {
		struct row row = leaf_row(&found->list.at[i], change->name);
		const struct node *node = node_at(file->tree.root, row.path);

		if (!node || node->origin != i || !node_says(node, &row))
			return FAIL(change->error, change->name, row.line,
				    "%.*s would not hold the intended data", STR_ARG(row.path));
	}
	return found->list.count == file->leaves.list.count ||
	       FAIL(change->error, change->name, 0, "values would be lost");
}

static bool confirm(const struct toml_file *file)
{
	struct change *change = file->change;
	struct leaves found = {0};
	bool ok = edits_apply(&change->edits, change->old_text, &change->new_text) &&
		  leaves_parse(&found, change->name, buf_str(&change->new_text), change->error) &&
		  confirm_leaves(file, &found);

	leaves_free(&found);
	return ok || FAIL(change->error, change->name, change->error->line,
			  "a new value is not valid TOML of its type: %.*s",
			  STR_ARG(buf_str(&change->error->message)));
}

bool change_toml(struct change *change)
{
	struct toml_file file = {.change = change};
	bool ok = !change->creates || FAIL(change->error, change->name, 0,
					   "no such file, and TOML files cannot be created");

	ok = ok && load(&file) && change_apply_rows(change, find_root, &file);
	if (ok)
		intent_settle(file.tree.root);
	ok = ok && splice(&file, file.tree.root) &&
	     (change->edits.list.count == 0 || confirm(&file));
	leaves_free(&file.leaves);
	return ok;
}
