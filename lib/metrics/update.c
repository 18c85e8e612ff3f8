#include "metrics/update.h"

#include "model/change_rows.h"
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

void update_catalog(const struct catalog_update *update, const struct tree *wanted)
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
