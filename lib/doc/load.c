#include "doc/load.h"

#include "base/file.h"
#include "doc/expand.h"
#include "row/path.h"

struct loader {
	const struct source *source;
	struct arena *arena;
	struct node **homes; /* NULL inside a copy */
	struct node *parent;
	struct buf segment;
};

static void load_child(void *context, const struct child *child);

static void fill(struct loader *loader, struct node *node, uint32_t index)
{
	const struct source *source = loader->source;
	uint32_t resolved = source_resolve(source, index);
	const struct item *item = &source->items.at[resolved];
	struct node **homes = loader->homes;
	struct node *parent = loader->parent;

	node->origin = index;
	node->line = item->line;
	node->type = item->type;
	node->tag = source_tag(source, item);
	node->value = source_text(source, item);
	if (homes && !(node->flags & NODE_BORROWED))
		homes[index] = node;
	if (!item_is_collection(item))
		return;
	if (resolved != index || node->flags & NODE_BORROWED)
		loader->homes = NULL;
	loader->parent = node;
	expand_children(source, resolved, load_child, loader);
	loader->parent = parent;
	loader->homes = homes;
}

static void load_child(void *context, const struct child *child)
{
	struct loader *loader = context;
	struct node *node;

	loader->segment.len = 0;
	expand_add_segment(&loader->segment, loader->source, child);
	node = node_new(loader->arena, buf_str(&loader->segment), 0);
	node->flags = child->borrowed ? NODE_BORROWED : 0;
	node_append(loader->arena, loader->parent, node);
	fill(loader, node, child->value);
	if (node->first && node->tag.len == 0 && child->key != NO_ITEM)
		node->line = loader->source->items.at[child->key].line;
}

struct node *load_tree(const struct source *source, uint32_t root, struct arena *arena,
		       struct node **homes)
{
	struct loader loader = {.source = source, .arena = arena, .homes = homes};
	struct node *node = node_new(arena, STR_NONE, 0);

	fill(&loader, node, root);
	buf_free(&loader.segment);
	return node;
}

static void own_texts(struct arena *arena, struct node *node)
{
	node->value = arena_copy(arena, node->value);
	node->tag = arena_copy(arena, node->tag);
	FOR_CHILDREN (child, node)
		own_texts(arena, child);
}

bool load_text(struct tree *tree, struct arena *arena, struct str name, struct str text,
	       struct error *error)
{
	struct source source = {0};
	bool ok = source_parse(&source, name, text, error);

	if (ok && source.docs.count > 1)
		ok = FAIL(error, name, source.items.at[source.docs.at[1].root].line,
			  "a second document; this file may hold only one");
	if (ok) {
		*tree = (struct tree){.file = arena_copy(arena, name)};
		tree->root = source.docs.count ? load_tree(&source, 0, arena, NULL)
					       : node_new(arena, STR_NONE, 0);
		own_texts(arena, tree->root);
	}
	source_free(&source);
	return ok;
}

bool load_file(struct tree *tree, struct arena *arena, const char *name, struct error *error)
{
	struct file file = {0};
	bool ok = file_read(&file, name, error) &&
		  load_text(tree, arena, str_from(name), buf_str(&file.text), error);

	buf_free(&file.text);
	return ok;
}

/* The deepest node of `found` that accounts for its difference from `intended`. */
static const struct node *locate_difference(const struct node *found, const struct node *intended)
{
	const struct node *in_step = node_first(intended);

	if (!node_equal_itself(found, intended))
		return found;
	FOR_CHILDREN (child, found) {
		const struct node *twin =
			found->type == TYPE_MAP ? node_find(intended, child->key) : in_step;

		if (!twin || twin->flags & NODE_DELETED)
			return child;
		if (!node_equal(child, twin))
			return locate_difference(child, twin);
		in_step = in_step ? node_live(in_step->next) : NULL;
	}
	return found;
}

bool load_confirms_tree(struct str name, const struct node *found, const struct node *intended,
			struct error *error)
{
	struct buf path = {0};

	if (node_equal(found, intended))
		return true;
	node_add_path(&path, locate_difference(found, intended));
	error_format(error, name, 0, "%.*s would not hold the intended data",
		     STR_ARG(path_of(&path)));
	buf_free(&path);
	return false;
}

bool load_confirms(struct str name, struct str text, struct node *const *roots, size_t count,
		   struct error *error)
{
	struct source source = {0};
	struct arena arena = {0};
	bool ok = source_parse(&source, name, text, error);

	if (!ok)
		error_format(error, name, 0, "the new text would not parse (its line %u: %.*s)",
			     error->line, STR_ARG(buf_str(&error->message)));
	else if (source.docs.count != count &&
		 !(source.docs.count == 0 && count == 1 && roots[0]->type == TYPE_NULL))
		ok = FAIL(error, name, 0, "the new text would hold %zu documents, not %zu",
			  source.docs.count, count);
	for (size_t i = 0; ok && i < source.docs.count; i++) {
		ok = load_confirms_tree(name,
					load_tree(&source, source.docs.at[i].root, &arena, NULL),
					roots[i], error);
		arena_reset(&arena);
	}
	arena_free(&arena);
	source_free(&source);
	return ok;
}
