#include "metrics/description_catalog.h"

#include <errno.h>
#include <unistd.h>

#include "format/load_tree.h"
#include "model/change_rows.h"
#include "model/expect_shape.h"
#include "model/tree_stamps.h"

static void pass_on(const struct catalog_update *update, const struct node *old)
{
	if (update->only_changes)
		return;
	sink_enter_tree(update->sink, update->old);
	node_add_path(&update->sink->path, old);
	sink_node(update->sink, old);
}

static void handle_rest(const struct catalog_update *update, const struct node *old,
			const struct node *wanted)
{
	FOR_CHILDREN (child, update->rest == REST_IGNORED ? NULL : old) {
		if (node_find_unmarked(wanted, node_key(child)))
			continue;
		if (update->rest == REST_REMOVED)
			change_rows_action(update->sink, update->old, child, TYPE_DEL, STR_NONE);
		else
			pass_on(update, child);
	}
}

static void update_node(const struct catalog_update *update, const struct node *old,
			const struct node *wanted);

/* `old` is a mapping, or a null that stands for an empty one. */
static void update_mapping(const struct catalog_update *update, const struct node *old,
			   const struct node *wanted)
{
	FOR_CHILDREN (child, wanted) {
		const struct node *twin = node_find_unmarked(old, node_key(child));

		if (twin)
			update_node(update, twin, child);
		else
			change_rows_add(update->sink, update->old, old, node_key(child), child);
	}
	handle_rest(update, old, wanted);
}

static void update_node(const struct catalog_update *update, const struct node *old,
			const struct node *wanted)
{
	if (wanted->type == TYPE_MAP)
		update_mapping(update, old, wanted);
	else if (node_equal_itself(old, wanted))
		pass_on(update, old);
	else
		change_rows_replace(update->sink, update->old, old, wanted);
}

void catalog_write_update(const struct catalog_update *update, const struct tree *wanted)
{
	if (!wanted->root)
		return;
	if (update->old->root) {
		update_mapping(update, update->old->root, wanted->root);
		return;
	}
	/* The stamp says that there was no file, so that one made meanwhile is not overwritten. */
	sink_enter_tree(update->sink, update->old);
	sink_new_node(update->sink, wanted->root,
		      str_is(update->old->file, "-") ? 0 : stamp_for_new_document(0));
}

bool catalog_check_shape(const struct tree *catalog, struct error *error)
{
	struct shape_check shape = {catalog->file, error};

	if (!expect_type(&shape, catalog->root, TYPE_MAP, "a file of descriptions"))
		return false;
	FOR_CHILDREN (section, catalog->root) {
		if (!expect_type(&shape, section, TYPE_MAP, "a section"))
			return false;
		FOR_CHILDREN (entry, section)
			if (!expect_type(&shape, entry, TYPE_MAP,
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

static struct located_scalar catalog_get(const struct tree *catalog, struct str section,
					 struct str name, const char *field)
{
	const struct node *node = node_get(catalog_entry(catalog, section, name), field);

	if (node && node_value(node).len == 0 && strcmp(field, "rst") == 0)
		node = NULL;
	return located_scalar_of(node, catalog->file);
}

struct located_scalar catalog_look_up(const struct tree *catalog, const struct tree *pending,
				      const struct described_metric *metric, const char *field)
{
	const struct str sections[] = {metric->section, GENERAL_SECTION};
	struct located_scalar value = {0};

	for (size_t i = 0; i < COUNT_OF(sections) && !located_is_present(value); i++) {
		if (pending)
			value = catalog_get(pending, sections[i], metric->name, field);
		if (!located_is_present(value))
			value = catalog_get(catalog, sections[i], metric->name, field);
	}
	return value;
}

void catalog_put(struct tree *catalog, struct arena *arena, struct str section, struct str name,
		 const char *field, struct located_scalar value)
{
	const struct str path[] = {section, name, str_from(field)};
	struct node *node;

	if (!located_is_present(value))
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
