#include "edit/confirm.h"

#include "model/expand.h"
#include "row/path.h"

struct comparison {
	const struct source *source;
	struct buf path; /* after a difference it stays where that is */
	bool differs;
};

/* One collection of the text against its intended node. */
struct level {
	struct comparison *comparison;
	const struct node *node;
	struct node *in_step; /* as many children in as the text's; NULL if there are no more */
};

static void compare_child(void *context, const struct child *child);

static void compare(struct comparison *comparison, uint32_t index, const struct node *intended)
{
	const struct source *source = comparison->source;
	const struct item *item = &source->items.at[index];
	struct node found = {.type = item->type,
			     .tag = source_tag(source, item),
			     .value = source_text(source, item)};
	struct level level = {comparison, intended, node_first(intended)};

	comparison->differs =
		!intended || intended->flags & NODE_DELETED || !node_equal_itself(&found, intended);
	if (!comparison->differs && item_is_collection(item))
		expand_children(source, index, compare_child, &level);
	comparison->differs |= level.in_step != NULL;
}

static void compare_child(void *context, const struct child *child)
{
	struct level *level = context;
	struct comparison *comparison = level->comparison;
	size_t length = comparison->path.len;
	const struct node *twin = level->in_step;
	struct str key;

	if (comparison->differs)
		return;
	buf_add_char(&comparison->path, '/');
	expand_add_segment(&comparison->path, comparison->source, child);
	key = str_skip(buf_str(&comparison->path), length + 1);
	if (twin && level->node->type == TYPE_MAP && !str_equal(twin->key, key))
		twin = node_find(level->node, key);
	if (level->in_step)
		level->in_step = node_live(level->in_step->next);
	compare(comparison, source_resolve(comparison->source, child->value), twin);
	if (!comparison->differs)
		comparison->path.len = length;
}

static bool confirm_documents(const struct source *source, struct str name,
			      struct node *const *roots, size_t count, struct error *error)
{
	struct comparison comparison = {.source = source};

	if (source->docs.count == 0 && count == 1 && roots[0]->type == TYPE_NULL)
		return true;
	if (source->docs.count != count)
		return FAIL(error, name, 0, "the new text would hold %zu documents, not %zu",
			    source->docs.count, count);
	for (size_t i = 0; i < count && !comparison.differs; i++)
		compare(&comparison, source->docs.at[i].root, roots[i]);
	if (comparison.differs)
		error_format(error, name, 0, "%.*s would not hold the intended data",
			     STR_ARG(path_of(&comparison.path)));
	buf_free(&comparison.path);
	return !comparison.differs;
}

bool confirm_yaml(struct str name, struct str text, struct node *const *roots, size_t count,
		  struct error *error)
{
	struct source source = {0};
	bool ok = source_parse(&source, name, text, error);

	if (!ok)
		error_format(error, name, 0, "the new text would not parse (its line %u: %.*s)",
			     error->line, STR_ARG(buf_str(&error->message)));
	ok = ok && confirm_documents(&source, name, roots, count, error);
	source_free(&source);
	return ok;
}
