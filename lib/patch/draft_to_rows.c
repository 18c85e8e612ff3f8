/*
 * Each entry has three forms here: the draft's node, which is what it becomes; the node that this
 * filter was given; and the node that rows name, which is what the file holds. The last two differ
 * only after a filter that has restructured the document.
 *
 * An entry that the file has keeps its old path, and gets del, rename and before rows. A value that
 * is new, or is replaced as a whole, is written as it is to be, on line 0 and with a single stamp.
 */
#include "patch/draft_to_rows.h"

#include "edit/place_comments.h"
#include "model/change_rows.h"
#include "model/result_tree.h"
#include "model/tree_stamps.h"

/* A child, with the segment by which rows name it. */
struct row_child {
	struct node *node;
	struct str segment;
	bool is_new, is_moved;
};

struct row_children {
	struct row_child *at;
	size_t count;
};

static const struct node *given_of(const struct node *node)
{
	return intent_has(node, INTENT_ADDED) ? NULL : draft_node_of(node)->origin;
}

static const struct node *in_file(const struct row_writer *writer, const struct node *node)
{
	return result_tree_origin(writer->tree, given_of(node));
}

static const struct node_actions *earlier(const struct row_writer *writer, const struct node *given)
{
	return result_node_actions(writer->tree->is_result ? given : NULL);
}

static bool was_added(const struct row_writer *writer, const struct node *given)
{
	return writer->tree->is_result && result_node_of(given)->is_new;
}

static struct str position_segment(const struct row_writer *writer, struct position position)
{
	char segment[POSITION_ROOM];

	return arena_copy(writer->arena, str_between(segment, position_put(segment, position)));
}

/* False if no row says what the entry's comment of this type is. */
static bool find_comment(const struct row_writer *writer, const struct node *node, enum type type,
			 struct str *text)
{
	const struct row *row = earlier(writer, given_of(node))->comments[comment_index(type)];
	struct str own = node_comment_of(node, type);

	*text = own.len ? own : row ? row->value : STR_NONE;
	if (str_equal(*text, COMMENT_REMOVE))
		*text = STR_NONE;
	return row || own.len;
}

static void number_items(const struct row_writer *writer, struct node *node)
{
	uint32_t index = 0;

	FOR_CHILDREN (child, node) {
		if (node->type == TYPE_SEQ)
			node_set_key(writer->arena, child,
				     position_segment(writer, (struct position){index++}));
		number_items(writer, child);
	}
}

static void write_new_action(const struct row_writer *writer, enum type type, struct str value,
			     uint32_t stamp)
{
	sink_row(writer->sink, (struct row){.stamp = stamp, .type = type, .value = value});
}

static void write_new_comments(const struct row_writer *writer, const struct node *node,
			       uint32_t stamp)
{
	struct str comment;

	for (size_t i = 0; i < COMMENT_TYPE_COUNT; i++)
		if (find_comment(writer, node, comment_type(i), &comment))
			write_new_action(writer, comment_type(i), comment, stamp);
}

static void write_comments_below(const struct row_writer *writer, const struct node *node,
				 uint32_t stamp)
{
	size_t length = writer->sink->path.len;

	FOR_CHILDREN (child, node) {
		path_push(&writer->sink->path, node_key(child));
		write_new_comments(writer, child, stamp);
		write_comments_below(writer, child, stamp);
		writer->sink->path.len = length;
	}
}

static void write_new_value(const struct row_writer *writer, struct node *node, uint32_t stamp)
{
	const struct node *root = node_root(node);

	number_items(writer, node);
	sink_new_node(writer->sink, node, stamp);
	if (writer->tree->is_result || intent_has(root, DRAFT_COMMENTED))
		write_comments_below(writer, node, stamp);
}

/* An earlier filter's row has the stamp of what that filter saw, which may be more. */
static void write_action(const struct row_writer *writer, const struct node *node, enum type type,
			 struct str value, const struct row *earlier_row)
{
	struct row row;

	if (!earlier_row) {
		change_rows_action(writer->sink, writer->tree, in_file(writer, node), type, value);
		return;
	}
	row = *earlier_row;
	row.value = value;
	sink_row(writer->sink, row);
}

static void write_removal(const struct row_writer *writer, const struct node *given)
{
	const struct row *del = earlier(writer, given)->del;
	const struct node *old = result_tree_origin(writer->tree, given);
	size_t length = writer->sink->path.len;

	if (del) {
		if (old->parent)
			path_push(&writer->sink->path, node_key(old));
		sink_row(writer->sink, *del);
	} else if (!was_added(writer, given)) {
		change_rows_action(writer->sink, writer->tree, old, TYPE_DEL, STR_NONE);
	}
	writer->sink->path.len = length;
}

static void write_removals(const struct row_writer *writer, const struct node *parent)
{
	const struct node *given = given_of(parent);
	struct table kept = {0};
	size_t count = 0;

	for (const struct node *gone = earlier(writer, given)->first_removed;
	     gone && !writer->changes_only; gone = node_next(gone))
		write_removal(writer, gone);
	FOR_CHILDREN (child, parent)
		count += !intent_has(child, INTENT_ADDED);
	if (count == node_count(given))
		return;
	FOR_CHILDREN (child, parent)
		if (given_of(child))
			table_intern(&kept, writer->arena, node_key(given_of(child)),
				     sizeof(struct str));
	FOR_CHILDREN (old, given)
		if (!table_find(&kept, node_key(old)) &&
		    (old->is_stated || !writer->tree->is_result))
			write_removal(writer, old);
}

/* Whether the item stands where its segment says, and so gives its place to new ones before it. */
static bool is_fixed(const struct row_child *entry)
{
	return !entry->is_moved && (!entry->is_new || segment_is_insertion(entry->segment));
}

/* A new item is named after the next one that stays, or else it continues the indexes. */
static void name_new_items(const struct row_writer *writer, struct row_children items,
			   uint32_t length)
{
	struct position position = {0};
	size_t end = items.count;
	size_t fixed = 0;
	bool appends;

	while (end && !is_fixed(&items.at[end - 1]))
		end--;
	/* Only one item can be "-" in rows whose order may change. */
	appends = end + 1 == items.count && !intent_has(items.at[end].node, DRAFT_NUMBERED);
	for (size_t i = end; i < items.count; i++)
		if (items.at[i].is_new)
			items.at[i].segment =
				appends ? PATH_APPEND
					: position_segment(writer, (struct position){length++});
	for (size_t i = 0; i < end; i++) {
		struct position next = position;

		while (fixed < i || !is_fixed(&items.at[fixed]))
			fixed++;
		position_parse(items.at[fixed].segment, &next);
		if (next.index != position.index)
			position = (struct position){next.index};
		position.rank += items.at[i].is_new;
		if (items.at[i].is_new)
			items.at[i].segment = position_segment(writer, position);
	}
	for (size_t i = 0; i < items.count; i++)
		items.at[i].is_moved &= !items.at[i].is_new;
}

/* A path with a key of the file means that entry, so a new one gets another key, and is renamed. */
static void name_new_keys(const struct row_writer *writer, const struct node *mapping,
			  struct row_children entries)
{
	const struct node *old = in_file(writer, mapping);
	struct table taken = {0};
	struct buf key = {0};

	for (size_t i = 0; i < entries.count; i++)
		if (entries.at[i].is_new && entries.at[i].segment.ptr)
			table_intern(&taken, writer->arena, entries.at[i].segment,
				     sizeof(struct str));
	for (struct row_child *entry = entries.at; entry < entries.at + entries.count; entry++) {
		if (entry->segment.ptr)
			continue;
		entry->segment = node_key(entry->node);
		if (segment_is_typed(entry->segment) ||
		    (!node_find(old, entry->segment) && !table_find(&taken, entry->segment)))
			continue;
		buf_set(&key, segment_unmarked(entry->segment));
		do
			buf_add_char(&key, '+');
		while (node_find(old, buf_str(&key)) || node_find(mapping, buf_str(&key)) ||
		       table_find(&taken, buf_str(&key)));
		entry->segment = arena_copy(writer->arena, buf_str(&key));
		table_add_key(&taken, writer->arena, entry->segment);
	}
	buf_free(&key);
}

/* What earlier filters have added keeps its segment as long as that still serves. */
static struct row_children name_children(const struct row_writer *writer, const struct node *parent)
{
	struct row_children entries = {
		arena_alloc(writer->arena, node_count(parent) * sizeof(struct row_child))};
	bool is_keyed = parent->type == TYPE_MAP;
	bool needs_names = false;

	FOR_CHILDREN (child, parent) {
		const struct node *given = given_of(child);
		struct row_child entry = {child, .is_new = !given || was_added(writer, given)};
		bool moves = intent_has(child, INTENT_MOVED);

		entry.is_moved = moves || earlier(writer, given)->before;
		if (given && !(entry.is_new && intent_has(child, INTENT_RENAMED)))
			entry.segment = node_key(in_file(writer, child));
		needs_names |= !entry.segment.ptr ||
			       (!is_keyed &&
				(moves || (entry.is_new && intent_has(child, DRAFT_TOUCHED))));
		entries.at[entries.count++] = entry;
	}
	if (needs_names && is_keyed)
		name_new_keys(writer, parent, entries);
	else if (needs_names)
		name_new_items(writer, entries, node_length(in_file(writer, parent)));
	return entries;
}

static void write_new_entry(const struct row_writer *writer, const struct row_child *entry,
			    struct str next)
{
	struct node *node = entry->node;
	const struct node *given = given_of(node);
	uint32_t stamp = given && str_equal(entry->segment, node_key(in_file(writer, node)))
				 ? result_node_first_stamp(given)
				 : stamp_for_addition(writer->tree, in_file(writer, node->parent),
						      entry->segment);

	write_new_value(writer, node, stamp);
	/* With a stamp, this rename would count as done, since the file has the new key. */
	if (node->parent->type == TYPE_MAP && !str_equal(entry->segment, node_key(node)))
		write_new_action(writer, TYPE_RENAME, node_key_text(writer->arena, node), 0);
	if (entry->is_moved)
		write_new_action(writer, TYPE_BEFORE, next, stamp);
	write_new_comments(writer, node, stamp);
}

static void write_old_value(const struct row_writer *writer, struct node *node);

static void write_old_entry(const struct row_writer *writer, const struct row_child *entry,
			    struct str next)
{
	struct node *node = entry->node;
	const struct node_actions *actions = earlier(writer, given_of(node));
	bool writes_all = !writer->changes_only;
	struct str comment;

	write_old_value(writer, node);
	if (node->parent && node->parent->type == TYPE_MAP &&
	    (intent_has(node, INTENT_RENAMED) || (writes_all && actions->rename)))
		write_action(writer, node, TYPE_RENAME, node_key_text(writer->arena, node),
			     actions->rename);
	if (entry->is_moved && (writes_all || intent_has(node, INTENT_MOVED)))
		write_action(writer, node, TYPE_BEFORE, next, actions->before);
	for (size_t i = 0; i < COMMENT_TYPE_COUNT; i++)
		if (find_comment(writer, node, comment_type(i), &comment) &&
		    (writes_all || node_comment_of(node, comment_type(i)).len))
			write_action(writer, node, comment_type(i), comment, actions->comments[i]);
}

static void write_collection(const struct row_writer *writer, struct node *node)
{
	const struct node *given = given_of(node);
	struct row_children entries = name_children(writer, node);
	bool has_row =
		writer->tree->is_result ? result_node_of(given)->has_row : node_has_row(given);
	size_t length = writer->sink->path.len;
	struct row row = node_row(given);

	row.tag = node_tag(node);
	if (has_row && (!writer->changes_only || intent_has(node, INTENT_RETAGGED)))
		sink_row(writer->sink, row);
	else if (intent_has(node, INTENT_RETAGGED))
		change_rows_retag(writer->sink, writer->tree, in_file(writer, node), row.tag);
	write_removals(writer, node);
	for (size_t i = 0; i < entries.count; i++) {
		const struct row_child *entry = &entries.at[i];

		if (writer->changes_only && !intent_has(entry->node, DRAFT_TOUCHED))
			continue;
		path_push(&writer->sink->path, entry->segment);
		(entry->is_new ? write_new_entry : write_old_entry)(
			writer, entry, i + 1 < entries.count ? entry[1].segment : PATH_APPEND);
		writer->sink->path.len = length;
	}
}

/* The stamp of the del row makes it a conflict if the file has more than this filter has seen. */
static bool is_replaced(const struct node *node)
{
	if (!node_is_collection(node) && !node_is_collection(given_of(node)))
		return false;
	return intent_has(node, INTENT_REWRITTEN) ||
	       (intent_has(node, DRAFT_REPLACED) && intent_changes_value(node));
}

static struct str line_key(const struct node *node)
{
	return (struct str){(const char *)&node->line, sizeof(node->line)};
}

static void note_changed_lines(const struct row_writer *writer, const struct node *node)
{
	const struct node *given = given_of(node);

	if (!given || !intent_has(node, INTENT_DIRTY))
		return;
	if (intent_has(node, INTENT_REWRITTEN))
		table_intern(writer->changed_lines, writer->arena, line_key(given),
			     sizeof(struct str));
	FOR_CHILDREN (old, node_count(node) < node_count(given) ? given : NULL)
		table_intern(writer->changed_lines, writer->arena, line_key(old),
			     sizeof(struct str));
	FOR_CHILDREN (child, node)
		note_changed_lines(writer, child);
}

/*
 * A scalar that is set to what it is needs no change, unless it is an alias's copy of one that
 * changes, whose line it then has. An unedited row would let it follow its anchor.
 */
static bool must_stay(const struct row_writer *writer, const struct node *node)
{
	return writer->changed_lines && !node_is_collection(node) &&
	       intent_has(node, DRAFT_REPLACED) && !intent_has(node, INTENT_REWRITTEN) &&
	       table_find(writer->changed_lines, line_key(node));
}

static void write_old_value(const struct row_writer *writer, struct node *node)
{
	const struct node *given = given_of(node);
	const struct row *del = earlier(writer, given)->del;
	struct row row = node_row(node);

	if (del || is_replaced(node) || must_stay(writer, node)) {
		write_action(writer, node, TYPE_DEL, del ? del->value : STR_NONE, del);
		write_new_value(writer, node,
				del ? del->stamp : stamp_of_node(in_file(writer, node)));
	} else if (!node_is_collection(node)) {
		row.stamp = given->stamp;
		if (!writer->changes_only || intent_has(node, INTENT_REWRITTEN))
			sink_row(writer->sink, row);
	} else if (writer->tree->is_result || intent_has(node, DRAFT_TOUCHED)) {
		write_collection(writer, node);
	} else if (!writer->changes_only) {
		sink_node(writer->sink, given);
	}
}

void draft_part_to_rows(const struct row_writer *writer, struct node *node)
{
	const struct node *given = given_of(node);

	if (writer->changes_only && !intent_has(node, DRAFT_TOUCHED))
		return;
	if (intent_has(node, INTENT_REMOVED))
		write_removal(writer, given);
	else if (was_added(writer, given))
		write_new_value(writer, node, result_node_first_stamp(given));
	else
		write_old_entry(writer, &(struct row_child){node}, STR_NONE);
}

void draft_to_rows(struct row_sink *sink, struct draft *draft, const struct tree *tree,
		   struct node *root)
{
	struct table lines = {0};
	struct row_writer writer = {sink, tree, draft->arena, .changed_lines = &lines};

	note_changed_lines(&writer, root);
	sink_enter_tree(sink, tree);
	draft_part_to_rows(&writer, root);
}

static void mark_additions(struct node *node)
{
	if (!draft_node_of(node)->origin->is_stated)
		intent_of(node)->flags |= INTENT_ADDED;
	FOR_CHILDREN (child, node)
		mark_additions(child);
}

void tree_to_rows(struct row_sink *sink, const struct tree *tree, struct arena *arena)
{
	struct draft draft = {.arena = arena};
	struct node *root;

	if (!tree->is_result) {
		sink_enter_tree(sink, tree);
		sink_node(sink, tree->root);
		return;
	}
	root = draft_from_tree(&draft, tree->root);
	mark_additions(root);
	draft_to_rows(sink, &draft, tree, root);
	draft_free(&draft);
}
