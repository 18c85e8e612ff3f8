#include "model/change_rows.h"

#include "model/tree_stamps.h"
#include "row/path.h"

static void aim_at(struct row_sink *sink, const struct tree *tree, const struct node *node)
{
	sink_enter_tree(sink, tree);
	node_add_path(&sink->path, node);
}

/* The line only helps a person, unless the row has no stamp. Then it must be a value's own. */
static struct row row_about(const struct node *old, enum type type, struct str value)
{
	return (struct row){.line = node_is_collection(old) ? 0 : old->line,
			    .stamp = stamp_of_node(old),
			    .type = type,
			    .value = value};
}

void change_rows_replace(struct row_sink *sink, const struct tree *tree, const struct node *old,
			 const struct node *new)
{
	struct row row = row_about(old, TYPE_DEL, STR_NONE);

	aim_at(sink, tree, old);
	if (node_is_collection(old) || node_is_collection(new)) {
		sink_row(sink, row);
		sink_new_node(sink, new, row.stamp);
		return;
	}
	row.type = new->type;
	row.tag = node_tag(new);
	row.value = node_value(new);
	sink_row(sink, row);
}

void change_rows_retag(struct row_sink *sink, const struct tree *tree, const struct node *old,
		       struct str tag)
{
	struct row row = row_about(old, old->type, STR_NONE);

	row.tag = tag;
	aim_at(sink, tree, old);
	sink_row(sink, row);
}

void change_rows_add(struct row_sink *sink, const struct tree *tree, const struct node *parent,
		     struct str segment, const struct node *new)
{
	aim_at(sink, tree, parent);
	path_push(&sink->path, segment);
	sink_new_node(sink, new, stamp_for_addition(tree, parent, segment));
}

void change_rows_action(struct row_sink *sink, const struct tree *tree, const struct node *old,
			enum type type, struct str value)
{
	struct row row = row_about(old, type, value);

	if (type == TYPE_BEFORE || type_is_comment(type))
		row.stamp = stamp_for_move_or_comment(tree, old, type);
	aim_at(sink, tree, old);
	sink_row(sink, row);
}

void change_rows_place(struct row_sink *sink, const struct tree *tree, const struct node *parent,
		       struct str segment, struct str sibling)
{
	aim_at(sink, tree, parent);
	path_push(&sink->path, segment);
	sink_row(sink, (struct row){.stamp = stamp_for_addition(tree, parent, segment),
				    .type = TYPE_BEFORE,
				    .value = sibling});
}
