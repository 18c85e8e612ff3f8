#include "format/load.h"

#include "base/file.h"
#include "model/expand.h"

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
