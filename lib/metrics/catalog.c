#include "metrics/catalog.h"

#include <errno.h>
#include <unistd.h>

#include "format/load.h"
#include "model/expect_shape.h"

bool catalog_check_shape(const struct tree *catalog, struct error *error)
{
	struct form form = {catalog->file, error};

	if (!form_expect(&form, catalog->root, TYPE_MAP, "a file of descriptions"))
		return false;
	FOR_CHILDREN (section, catalog->root) {
		if (!form_expect(&form, section, TYPE_MAP, "a section"))
			return false;
		FOR_CHILDREN (entry, section)
			if (!form_expect(&form, entry, TYPE_MAP,
					 "an entry, with its rst and unit,"))
				return false;
	}
	return true;
}

bool catalog_load(struct tree *catalog, struct arena *arena, const char *name, struct error *error)
{
	*catalog = (struct tree){.file = arena_copy(arena, str_from(name ? name : "-"))};
	if (!name || (access(name, F_OK) < 0 && errno == ENOENT))
		return true;
	return load_file(catalog, arena, name, error) && catalog_check_shape(catalog, error);
}

bool catalog_is_kept_by_hand(const struct tree *catalog)
{
	FOR_CHILDREN (section, catalog->root)
		FOR_CHILDREN (entry, section)
			if (node_get(entry, "plain"))
				return true;
	return false;
}

const struct node *catalog_entry(const struct tree *catalog, struct str section, struct str name)
{
	return node_find_unmarked(node_find_unmarked(catalog->root, section), name);
}

static struct cited catalog_get(const struct tree *catalog, struct str section, struct str name,
				const char *field)
{
	const struct node *node = node_get(catalog_entry(catalog, section, name), field);

	if (node && node_value(node).len == 0 && strcmp(field, "rst") == 0)
		node = NULL;
	return cite(node, catalog->file);
}

struct cited catalog_look_up(const struct tree *catalog, const struct tree *pending,
			     const struct described_metric *metric, const char *field)
{
	const struct str sections[] = {metric->section, GENERAL_SECTION};
	struct cited value = {0};

	for (size_t i = 0; i < COUNT_OF(sections) && !cited_is_present(value); i++) {
		if (pending)
			value = catalog_get(pending, sections[i], metric->name, field);
		if (!cited_is_present(value))
			value = catalog_get(catalog, sections[i], metric->name, field);
	}
	return value;
}

void catalog_put(struct tree *catalog, struct arena *arena, struct str section, struct str name,
		 const char *field, struct cited value)
{
	const struct str path[] = {section, name, str_from(field)};
	struct node *node;

	if (!cited_is_present(value))
		return;
	if (!catalog->root)
		catalog->root = node_new(arena, STR_NONE, 0);
	node = catalog->root;
	for (size_t i = 0; i < COUNT_OF(path); i++) {
		if (node->type != TYPE_MAP)
			node_set(arena, node, TYPE_MAP, STR_NONE, STR_NONE);
		node = node_ensure(arena, node, path[i]);
	}
	node_set(arena, node, value.type, value.tag, value.text);
}
