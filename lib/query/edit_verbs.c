#include "query/edit_verbs.h"

#include "query/copy_edits.h"
#include "query/order_edits.h"
#include "query/value_edits.h"

enum { HELP_COLUMN = 28 };

static bool is_sequence(const struct node *node)
{
	return node->type == TYPE_SEQ || node->type == TYPE_NULL;
}

static bool is_item(const struct node *node)
{
	return node->parent && node->parent->type == TYPE_SEQ;
}

static bool is_entry(const struct node *node)
{
	return node->parent && node->parent->type == TYPE_MAP;
}

static bool is_scalar(const struct node *node)
{
	return !node_is_collection(draft_value(node));
}

static bool is_collection(const struct node *node)
{
	return !node_has_text(node);
}

static bool has_natural_order(const struct node *node)
{
	FOR_CHILDREN (item, node->type == TYPE_SEQ ? node : NULL)
		if (!is_scalar(item) && !intent_has(item, INTENT_REMOVED))
			return false;
	return is_collection(node);
}

static const struct verb_need sequence = {is_sequence, "a sequence"};
static const struct verb_need item = {is_item, "an item of a sequence"};
static const struct verb_need entry = {is_entry, "an entry of a mapping"};
static const struct verb_need scalar = {is_scalar,
					"a scalar; for each value in it, end the pattern in /*"};
static const struct verb_need collection = {is_collection, "a mapping or a sequence"};
static const struct verb_need sortable = {
	has_natural_order, "a mapping or a sequence of scalars; sort-by orders other items"};

const struct verb edit_verbs[VERB_COUNT] = {
	[VERB_SET] = {"set", "PATTERN VALUE", "replace what is there", edit_set, TAKES_VALUE},
	[VERB_PUT] = {"put", "PATTERN VALUE", "replace or add", edit_put, TAKES_VALUE | MAKES_KEYS},
	[VERB_DEFAULT] = {"default", "PATTERN VALUE", "add where it is missing", edit_put,
			  TAKES_VALUE | MAKES_KEYS},
	[VERB_APPEND] = {"append", "PATTERN VALUE", "add an item to the sequence", edit_append,
			 TAKES_VALUE, &sequence},
	[VERB_ADD] = {"add", "PATTERN VALUE", "append, unless the sequence has the value", edit_add,
		      TAKES_VALUE | MAKES_KEYS, &sequence},
	[VERB_INSERT] = {"insert", "PATTERN VALUE", "add an item before this one", edit_insert,
			 TAKES_VALUE, &item},
	[VERB_DELETE] = {"delete", "PATTERN", "remove", edit_delete},
	[VERB_RENAME] = {"rename", "PATTERN KEY", "change the key", edit_rename, 0, &entry},
	[VERB_COMMENT] = {"comment", "PATTERN TEXT", "set the comment at the end of the line",
			  edit_comment},
	[VERB_ABOVE] = {"above", "PATTERN TEXT", "set the comment lines above the entry",
			edit_above},
	[VERB_SUB] = {"sub", "PATTERN REGEX REPLACEMENT",
		      "replace in values, as Python's re.sub does", edit_sub, COMPUTES_VALUE},
	[VERB_PIPE] = {"pipe", "PATTERN COMMAND", "pass the value through a shell command",
		       edit_pipe, COMPUTES_VALUE, &scalar},
	[VERB_COPY] = {"copy", "FROM TO", "copy a value, with its comments", edit_copy,
		       TAKES_TARGET},
	[VERB_MOVE] = {"move", "FROM TO", "move it to another path", edit_copy, TAKES_TARGET},
	[VERB_BEFORE] = {"before", "PATTERN SIBLING", "move an entry before its sibling",
			 edit_beside, TAKES_PATH},
	[VERB_AFTER] = {"after", "PATTERN SIBLING", "move it after its sibling", edit_beside,
			TAKES_PATH},
	[VERB_SORT] = {"sort", "PATTERN", "order the keys or the items", edit_sort, 0, &sortable},
	[VERB_SORT_BY] = {"sort-by", "PATTERN FIELD", "order them by a field of each", edit_sort,
			  TAKES_PATH, &collection},
};

void verbs_add_help(struct buf *out)
{
	for (const struct verb *verb = edit_verbs; verb < edit_verbs + VERB_COUNT; verb++) {
		size_t column = out->len + 1 + HELP_COLUMN;

		buf_printf(out, "\n  %s %s", verb->name, verb->arguments);
		if (out->len >= column) {
			buf_add_char(out, '\n');
			column = out->len + HELP_COLUMN;
		}
		buf_add_repeated(out, ' ', column - out->len);
		buf_add_cstr(out, verb->help);
	}
}
