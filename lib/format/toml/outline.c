#include "format/toml/outline.h"

/* Up to this many keys, comparing with each beats hashing. */
enum { FEW_KEYS = 16 };

static void index_children(struct toml_outline *outline, struct toml_children *children)
{
	children->index = ARENA_NEW(&outline->arena, struct table);
	for (struct toml_entry *child = children->first; child; child = child->next)
		table_add(children->index, &outline->arena, child);
}

struct toml_entry *toml_outline_find(struct toml_outline *outline, struct toml_entry *table,
				     struct str key)
{
	size_t compared = 0;

	if (!table->children)
		return NULL;
	if (table->children->index)
		return table_find(table->children->index, key);
	for (struct toml_entry *child = table->children->first; child; child = child->next) {
		if (str_equal(child->key, key))
			return child;
		compared++;
	}
	if (compared >= FEW_KEYS)
		index_children(outline, table->children);
	return NULL;
}

struct toml_entry *toml_outline_add(struct toml_outline *outline, struct toml_entry *parent,
				    const struct toml_entry *entry)
{
	struct toml_entry *added = arena_alloc(&outline->arena, sizeof(*added));

	*added = *entry;
	if (parent->children) {
		parent->children->last->next = added;
	} else {
		parent->children = ARENA_NEW(&outline->arena, struct toml_children);
		parent->children->first = added;
	}
	parent->children->last = added;
	if (parent->children->index)
		table_add(parent->children->index, &outline->arena, added);
	outline->count++;
	return added;
}

void toml_outline_free(struct toml_outline *outline)
{
	free(outline->comments.at);
	arena_free(&outline->arena);
}
