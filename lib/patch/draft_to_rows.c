#include "patch/draft_to_rows.h"

#include "edit/place_comments.h"
#include "model/change_rows.h"
#include "model/tree_stamps.h"

struct draft_writer {
	struct row_sink *sink;
	struct draft *draft;
	const struct tree *tree;
};

static const struct node *origin_of(const struct node *node)
{
	return draft_node_of(node)->origin;
}

static struct str comment_of(const struct node *node)
{
	return str_equal(node_comment(node), COMMENT_REMOVE) ? STR_NONE : node_comment(node);
}

static void set_position(const struct draft_writer *writer, struct node *item,
			 struct position position)
{
	char segment[POSITION_ROOM];

	node_set_key(writer->draft->arena, item,
		     str_between(segment, position_put(segment, position)));
}

static void number_new_items(const struct draft_writer *writer, struct node *node)
{
	uint32_t index = 0;

	FOR_CHILDREN (child, node) {
		if (node->type == TYPE_SEQ)
			set_position(writer, child, (struct position){index++});
		number_new_items(writer, child);
	}
}

/* The sink's path is the node's. */
static void write_new_comments(struct row_sink *sink, const struct node *node, uint32_t stamp)
{
	size_t length = sink->path.len;

	if (comment_of(node).len && intent_has(node, INTENT_ADDED))
		sink_row(sink, (struct row){.stamp = stamp,
					    .type = TYPE_COMMENT,
					    .value = comment_of(node)});
	FOR_CHILDREN (child, node) {
		path_push(&sink->path, node_key(child));
		write_new_comments(sink, child, stamp);
		sink->path.len = length;
	}
}

static void write_added(const struct draft_writer *writer, struct node *node)
{
	const struct node *parent = origin_of(node->parent);

	number_new_items(writer, node);
	change_rows_add(writer->sink, writer->tree, parent, node_key(node), node);
	write_new_comments(writer->sink, node,
			   stamp_for_addition(writer->tree, parent, node_key(node)));
}

/* For the new items from `first` up to `end`. Without a rank, they get the indexes that follow. */
static void place_run(const struct draft_writer *writer, struct node *first, const struct node *end,
		      struct position position)
{
	for (struct node *item = first; item != end; item = node_next(item)) {
		if (!intent_has(item, INTENT_ADDED))
			continue;
		set_position(writer, item, position);
		++*(position.rank ? &position.rank : &position.index);
	}
}

/*
 * A new item is named after the next old one that stays. Those at the end get plain indexes, which
 * are a conflict if a filter has hidden the last items. One alone can be "-", whatever is hidden.
 */
static void place_new_items(const struct draft_writer *writer, struct node *sequence)
{
	struct node *first = node_first(sequence);

	FOR_CHILDREN (item, sequence) {
		struct position position;

		if (intent_has(item, INTENT_ADDED | INTENT_MOVED))
			continue;
		position_parse(node_key(item), &position);
		place_run(writer, first, item, (struct position){position.index, 1});
		first = node_next(item);
	}
	if (intent_has(first, INTENT_ADDED) && !node_next(first))
		node_set_key(writer->draft->arena, first, PATH_APPEND);
	else
		place_run(writer, first, NULL, (struct position){node_length(origin_of(sequence))});
}

static void write_removals(const struct draft_writer *writer, const struct node *parent)
{
	struct table kept = {0};

	FOR_CHILDREN (child, parent)
		if (!intent_has(child, INTENT_ADDED))
			table_intern(&kept, writer->draft->arena, node_key(origin_of(child)),
				     sizeof(struct str));
	FOR_CHILDREN (old, origin_of(parent))
		if (!table_find(&kept, node_key(old)))
			change_rows_action(writer->sink, writer->tree, old, TYPE_DEL, STR_NONE);
}

static struct str segment_in_rows(const struct node *node)
{
	if (!node)
		return PATH_APPEND;
	return node_key(intent_has(node, INTENT_ADDED) ? node : origin_of(node));
}

static void write_actions(const struct draft_writer *writer, const struct node *node)
{
	const struct node *old = origin_of(node);

	if (intent_has(node, INTENT_RENAMED))
		change_rows_action(writer->sink, writer->tree, old, TYPE_RENAME,
				   node_key_text(writer->draft->arena, node));
	if (intent_has(node, INTENT_MOVED))
		change_rows_action(writer->sink, writer->tree, old, TYPE_BEFORE,
				   segment_in_rows(node_next(node)));
	if (node_comment(node).len)
		change_rows_action(writer->sink, writer->tree, old, TYPE_COMMENT, comment_of(node));
}

static struct row_sink *aim_at(const struct draft_writer *writer, const struct node *old)
{
	sink_enter_tree(writer->sink, writer->tree);
	node_add_path(&writer->sink->path, old);
	return writer->sink;
}

static void write_node(const struct draft_writer *writer, struct node *node, bool is_replaced);

/* The del row of a replaced collection takes away whatever an earlier filter has hidden. */
static void write_collection(const struct draft_writer *writer, struct node *node, bool is_replaced)
{
	const struct node *old = origin_of(node);

	if (!is_replaced && intent_has(node, DRAFT_REPLACED) && intent_changes_value(node)) {
		change_rows_action(writer->sink, writer->tree, old, TYPE_DEL, STR_NONE);
		is_replaced = true;
	}
	if (intent_has(node, INTENT_RETAGGED) || (node_has_row(node) && !node_has_row(old)))
		change_rows_retag(writer->sink, writer->tree, old, node_tag(node));
	else if (node_has_row(old))
		sink_row(aim_at(writer, old), node_row(old));
	if (!is_replaced && intent_has(node, INTENT_DIRTY_BELOW))
		write_removals(writer, node);
	if (node->type == TYPE_SEQ)
		place_new_items(writer, node);
	FOR_CHILDREN (child, node)
		write_node(writer, child, is_replaced);
}

static void write_node(const struct draft_writer *writer, struct node *node, bool is_replaced)
{
	const struct node *old = origin_of(node);

	if (intent_has(node, INTENT_ADDED)) {
		write_added(writer, node);
		return;
	}
	if (intent_has(node, INTENT_REWRITTEN)) {
		number_new_items(writer, node);
		change_rows_replace(writer->sink, writer->tree, old, node);
		write_new_comments(writer->sink, node, stamp_of_node(old));
	} else if (node_is_collection(node) && intent_has(node, DRAFT_TOUCHED)) {
		write_collection(writer, node, is_replaced);
	} else {
		sink_node(aim_at(writer, old), old);
	}
	write_actions(writer, node);
}

void draft_to_rows(struct row_sink *sink, struct draft *draft, const struct tree *tree,
		   struct node *root)
{
	if (intent_has(root, INTENT_REMOVED))
		change_rows_action(sink, tree, tree->root, TYPE_DEL, STR_NONE);
	else
		write_node(&(struct draft_writer){sink, draft, tree}, root, false);
}
