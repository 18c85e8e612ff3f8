#include "edit/intent.h"

#include "model/gather.h"
#include "model/scalar.h"
#include "row/path.h"

#define CHANGE_FLAGS (NODE_ADDED | NODE_DELETED | NODE_REWRITTEN | NODE_RETAGGED)

#define REFUSE(intent, row, format, ...) \
	FAIL((intent)->error, (row)->file, (row)->line, "%.*s: " format, STR_ARG((row)->path), \
	     __VA_ARGS__)

static void delete_tree(struct node *node)
{
	node->flags |= NODE_DELETED;
	FOR_CHILDREN (child, node)
		delete_tree(child);
}

static bool refuse_missing(const struct intent *intent, const struct row *row)
{
	return REFUSE(intent, row, "no such path in the file%s",
		      row->type == TYPE_DEL ? "" : "; to add it, give the row line 0");
}

/* A collection has no row to copy a line from, so its key's and its first child's both count. */
static bool check_line(const struct intent *intent, const struct node *node, const struct row *row)
{
	if (row->line == 0 || intent->force)
		return true;
	for (const struct node *at = node; at; at = at->first)
		if (row->line == at->line)
			return true;
	return REFUSE(intent, row,
		      "the value is on line %u: the file has changed since the rows were made; "
		      "make them again, or give --force",
		      node->line);
}

bool intent_delete(const struct intent *intent, struct node *root, const struct row *row)
{
	struct node *node = node_at(root, row->path);

	if (!node)
		return row->line == 0 || refuse_missing(intent, row);
	if (!check_line(intent, node, row))
		return false;
	/* After an item is removed, the next one has its path and its line. */
	if (row->line != 0 && row->value.len && !intent->force &&
	    !str_equal(row->value, node->value))
		return REFUSE(intent, row,
			      "the file has '%.*s' there, not the value of the del row; make the "
			      "rows again, or give --force",
			      STR_ARG(node->value));
	if (!(node->flags & NODE_DELETED))
		delete_tree(node);
	return true;
}

/* What is given again below a del keeps its place and its comments, and is no change if equal. */
static void revive(struct node *node)
{
	if (node->flags & NODE_DELETED)
		node->flags = (node->flags & ~NODE_DELETED) | NODE_REVIVED;
}

static void reshape(struct node *node, enum type type)
{
	FOR_CHILDREN (child, node)
		delete_tree(child);
	node->type = (uint8_t)type;
	node->value = node->tag = STR_NONE;
	node->flags |= NODE_REWRITTEN;
}

static enum type kind_for(const struct node *node, struct str segment)
{
	if (!str_equal(segment, PATH_APPEND))
		return segment_is_index(segment) ? TYPE_SEQ : TYPE_MAP;
	if (node->type == TYPE_MAP && (node->flags & NODE_DECIDED || !(node->flags & NODE_REVIVED)))
		return TYPE_MAP;
	return TYPE_SEQ;
}

static bool refuse_kind(const struct intent *intent, const struct node *node, const struct row *row)
{
	return REFUSE(intent, row, "the file has a %s there%s; to replace it, add a del row",
		      node->type == TYPE_MAP ? "mapping" : "sequence",
		      node->type == TYPE_MAP ? " (a key of digits is written ~:200 or ~=200)" : "");
}

static bool make_holder(const struct intent *intent, struct node *node, struct str segment,
			const struct row *row)
{
	enum type kind = kind_for(node, segment);

	if (node->type != kind) {
		if (node->flags & NODE_DECIDED &&
		    node->flags & (NODE_STATED | NODE_REVIVED | CHANGE_FLAGS))
			return tree_refuse_contradiction(node, row, intent->error);
		if (node_first(node))
			return refuse_kind(intent, node, row);
		reshape(node, kind);
	}
	node->flags |= NODE_DECIDED;
	return true;
}

static struct node *find_or_add(const struct intent *intent, struct node *parent,
				struct str segment, bool is_last)
{
	bool in_sequence = parent->type == TYPE_SEQ;
	struct node *child = NULL;

	if (!(in_sequence && is_last && str_equal(segment, PATH_APPEND)))
		child = node_find(parent, segment);
	if (!child) {
		child = node_new(intent->arena, segment, parent->line);
		child->flags = NODE_ADDED;
		child->origin = NO_ITEM;
		(in_sequence ? node_append_item : node_append)(intent->arena, parent, child);
	}
	return child;
}

static bool change(const struct intent *intent, struct node *node, const struct row *row)
{
	/* No reader writes such a row with a line, so a filter has cut its path short. */
	if (!type_is_collection(row->type) && node_first(node) && row->line != 0)
		return REFUSE(intent, row, "the file has a collection there%s",
			      "; to replace it, give the row line 0");
	if (!(node->flags & NODE_ADDED) && !check_line(intent, node, row))
		return false;
	if (!type_is_collection(row->type) || node->type != row->type) {
		if (type_is_collection(row->type) && node_first(node))
			return refuse_kind(intent, node, row);
		reshape(node, row->type);
	} else {
		node->flags |= NODE_RETAGGED;
	}
	node_assign(intent->arena, node, row);
	return true;
}

static bool adapt(const struct intent *intent, struct row *row)
{
	const char *obstacle;

	if (!scalar_check_row(row, false, intent->error))
		return false;
	obstacle = dialect_adapt(intent->dialect, row, intent->arena);
	return !obstacle || REFUSE(intent, row, "%s", obstacle);
}

static bool state(const struct intent *intent, struct node *node, struct row *row)
{
	bool agrees = node_says(node, row);

	if (!agrees) {
		if (!adapt(intent, row))
			return false;
		agrees = node_says(node, row);
	}
	if (node->flags & NODE_STATED ? !agrees
				      : node->flags & NODE_DECIDED && node->type != row->type)
		return tree_refuse_contradiction(node, row, intent->error);
	node->flags |= NODE_STATED | NODE_DECIDED;
	return agrees || change(intent, node, row);
}

bool intent_apply(const struct intent *intent, struct node *root, const struct row *row)
{
	struct row adapted = *row;
	struct str rest = row->path;
	struct node *node = root;
	struct str segment;

	for (revive(node); path_next(&rest, &segment); revive(node)) {
		segment = segment_canonical(segment);
		if (!make_holder(intent, node, segment, row))
			return false;
		node = find_or_add(intent, node, segment, rest.len == 0);
	}
	/* In a document that is new as a whole, a line can only be that of some other file. */
	if (node->flags & NODE_ADDED && row->line != 0 && !(root->flags & NODE_ADDED))
		return refuse_missing(intent, row);
	return state(intent, node, &adapted);
}

static void mark_dirty(struct node *node)
{
	if (node->flags & NODE_REVIVED && !(node->flags & NODE_STATED) && node->tag.len) {
		node->tag = STR_NONE;
		node->flags |= NODE_RETAGGED;
	}
	if (node->flags & CHANGE_FLAGS)
		node->flags |= NODE_DIRTY;
	for (struct node *child = node->first; child; child = child->next) {
		mark_dirty(child);
		node->flags |= child->flags & NODE_DIRTY;
	}
}

void intent_settle(struct node *root)
{
	mark_dirty(root);
	node_sort(root);
}

void intent_mark(struct node *node, unsigned flags)
{
	node->flags |= (uint16_t)flags;
	for (; node && !(node->flags & NODE_DIRTY); node = node->parent)
		node->flags |= NODE_DIRTY;
}

void intent_remove(struct node *node)
{
	delete_tree(node);
	intent_mark(node, NODE_DELETED);
}

void intent_copy(struct arena *arena, struct node *node, const struct node *model)
{
	reshape(node, model->type);
	node->value = model->value;
	node->tag = model->tag;
	node->first = node->last = NULL;
	node->index = NULL;
	node->count = 0;
	intent_mark(node, NODE_REWRITTEN);
	FOR_CHILDREN (child, model) {
		struct node *copy = node_new(arena, child->key, node->line);

		copy->flags = NODE_ADDED;
		node_append(arena, node, copy);
		intent_copy(arena, copy, child);
	}
}

bool intent_refuse(const struct node *node, struct str file, const char *reason,
		   struct error *error)
{
	struct buf path = {0};

	node_add_path(&path, node);
	error_format(error, file, node->line, "%.*s: %s", STR_ARG(path_of(&path)), reason);
	buf_free(&path);
	return false;
}
