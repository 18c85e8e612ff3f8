#include "edit/reparse.h"

#include "model/number.h"
#include "model/source_to_tree.h"
#include "row/path.h"

struct text_check {
	const struct reparse *reparse;
	struct buf path; /* after a difference it stays where that is */
	bool differs;
};

/* One collection of the text against its intended node. */
struct level {
	struct text_check *comparison;
	const struct node *node;
	struct node *in_step; /* as many children in as the text's; NULL if there are no more */
	bool holds_copies;
};

static void compare_child(void *context, const struct child *child);

/* A reader may give a number in another spelling than the text has. */
static bool reads_as(const struct node *intended, const struct source *source,
		     const struct item *item)
{
	struct str tag = source_tag(source, item);
	struct str text = source_text(source, item);

	return node_holds(intended, item->type, tag, text) ||
	       (node_holds(intended, item->type, tag, node_value(intended)) &&
		number_texts_equal(item->type, node_value(intended), text));
}

/* Nothing below a deferred node has changed, so the old items say what is intended there. */
static bool reads_as_before(const struct reparse *reparse, const struct node *intended,
			    uint32_t item)
{
	return intended->is_deferred && !reparse->finds_all &&
	       source_items_equal(intended->deferred->conversion->source, intended->deferred->item,
				  reparse->source, item);
}

static void compare(struct text_check *comparison, uint32_t index, struct node *intended,
		    bool is_copy)
{
	const struct reparse *reparse = comparison->reparse;
	const struct source *source = reparse->source;
	uint32_t resolved = source_resolve(source, index);
	const struct item *item = &source->items.at[resolved];
	struct level level = {comparison, intended, NULL, is_copy || resolved != index};

	comparison->differs = !intended || !reads_as(intended, source, item);
	if (comparison->differs)
		return;
	if (reparse->found && !is_copy)
		reparse->found(reparse->context, intended, index);
	if (!item_is_collection(item) || reads_as_before(reparse, intended, resolved))
		return;
	level.in_step = node_first(intended);
	expand_children(source, resolved, compare_child, &level);
	comparison->differs |= level.in_step != NULL;
}

static void compare_child(void *context, const struct child *child)
{
	struct level *level = context;
	struct text_check *comparison = level->comparison;
	size_t length = comparison->path.len;
	struct node *twin = level->in_step;
	struct str key;

	if (comparison->differs)
		return;
	buf_add_char(&comparison->path, '/');
	expand_add_segment(&comparison->path, comparison->reparse->source, child);
	key = str_skip(buf_str(&comparison->path), length + 1);
	if (twin && level->node->type == TYPE_MAP && !str_equal(node_key(twin), key))
		twin = node_find(level->node, key);
	if (level->in_step)
		level->in_step = node_next(level->in_step);
	compare(comparison, child->value, twin, level->holds_copies || child->borrowed);
	if (!comparison->differs)
		comparison->path.len = length;
}

bool reparse_and_compare(const struct reparse *reparse, struct str text, struct node *const *roots,
			 size_t count)
{
	struct text_check comparison = {reparse};
	struct source *source = reparse->source;
	struct error *error = reparse->error;
	struct str name = reparse->name;

	if (!format_parse_part(reparse->format, source, name, text, error))
		return FAIL(error, name, 0, "the new text would not parse: %.*s",
			    STR_ARG(buf_str(&error->message)));
	if (source->docs.count == 0 && count == 1 && roots[0]->type == TYPE_NULL)
		return true;
	if (source->docs.count != count)
		return FAIL(error, name, 0, "the new text would hold %zu documents, not %zu",
			    source->docs.count, count);
	for (size_t i = 0; i < count && !comparison.differs; i++)
		compare(&comparison, source->docs.at[i].root, roots[i], false);
	if (comparison.differs)
		error_format(error, name, 0, "%.*s would not hold the intended data",
			     STR_ARG(path_of(&comparison.path)));
	buf_free(&comparison.path);
	return !comparison.differs;
}
