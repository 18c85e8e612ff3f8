#include "metrics/catalog.h"

#include <errno.h>
#include <unistd.h>

#include "format/load.h"
#include "model/form.h"

static bool check_shape(const struct tree *catalog, struct error *error)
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
	*catalog = (struct tree){.file = name ? str_from(name) : STR("-")};
	if (!name || (access(name, F_OK) < 0 && errno == ENOENT))
		return true;
	return load_file(catalog, arena, name, error) && check_shape(catalog, error);
}

static struct value catalog_get(const struct tree *catalog, struct str section, struct str name,
				const char *field)
{
	const struct node *node = node_get(
		node_find_unmarked(node_find_unmarked(catalog->root, section), name), field);

	if (node && node->value.len == 0 && strcmp(field, "rst") == 0)
		node = NULL;
	return value_of(node, catalog->file);
}

struct value catalog_look_up(const struct tree *catalog, const struct tree *pending,
			     const struct metric *metric, const char *field)
{
	const struct str sections[] = {metric->section, GENERAL_SECTION};
	struct value value = {0};

	for (size_t i = 0; i < COUNT_OF(sections) && !value_is_present(value); i++) {
		if (pending)
			value = catalog_get(pending, sections[i], metric->name, field);
		if (!value_is_present(value))
			value = catalog_get(catalog, sections[i], metric->name, field);
	}
	return value;
}
