#include "model/result_tree.h"

#include "base/moves.h"
#include "model/comment_lines.h"
#include "model/row_sink.h"
#include "model/tree_stamps.h"
#include "row/path.h"

struct action_row {
	struct row row;
	struct action_row *next;
};

struct resolver {
	struct arena *arena;
	const struct tree *tree;
	struct error *error;
};

/* Such a row may stand anywhere, so it must not decide the order of keys. */
static bool is_unplaced_removal(const struct row *row)
{
	return row->type == TYPE_DEL && !row->line && !row->stamp;
}

bool result_tree_put(struct unflattener *unflattener, struct tree *tree, const struct row *row,
		     struct error *error)
{
	struct arena *arena = unflattener->arena;
	struct action_row *action;

	if (type_is_data(row->type))
		return unflatten_row(unflattener, tree, row, error) != NULL;
	if (row->type == TYPE_DEL && !is_unplaced_removal(row))
		unflatten_removal(unflattener, tree, row);
	action = arena_alloc(arena, sizeof(*action));
	*action = (struct action_row){*row, tree->actions};
	action->row.file = tree->file;
	action->row.path = arena_copy(arena, row->path);
	action->row.value = arena_copy(arena, row->value);
	action->row.tag = action->row.raw = STR_NONE;
	tree->actions = action;
	tree->is_restructured |= !type_is_comment(row->type);
	return true;
}

static bool refuse(const struct resolver *resolver, const struct row *row, const char *reason)
{
	return FAIL(resolver->error, row->file, row->line, "%.*s: %s", STR_ARG(row->path), reason);
}

static struct node *copy_rows(struct arena *arena, const struct node *origin)
{
	struct node *node =
		node_new_sized(arena, sizeof(struct result_node), node_key(origin), origin->line);
	struct result_node *own = result_node_of(node);
	struct row row = node_row(origin);

	node_assign(arena, node, &row);
	own->origin = origin;
	node->is_stated = true;
	own->has_row = origin->is_stated;
	own->holds_data = origin->is_stated;
	own->holds_old = origin->is_stated && (origin->line || !origin->stamp);
	FOR_CHILDREN (child, origin) {
		struct node *copy = copy_rows(arena, child);

		node_append(arena, node, copy);
		own->holds_data |= result_node_of(copy)->holds_data;
		own->holds_old |= result_node_of(copy)->holds_old;
	}
	return node;
}

static struct node_actions *actions_of(const struct resolver *resolver, struct node *node)
{
	struct result_node *own = result_node_of(node);

	if (!own->actions)
		own->actions = ARENA_NEW(resolver->arena, struct node_actions);
	return own->actions;
}

/* NULL if the row's entry, or the sibling that it names, is not among the rows. */
static struct node *find_subject(const struct tree *tree, const struct row *row)
{
	struct node *node = tree->root ? node_at(tree->root, row->path) : NULL;

	if (!node || row->type != TYPE_BEFORE)
		return node;
	return node->parent && (str_equal(row->value, PATH_APPEND) ||
				node_find(node->parent, segment_canonical(row->value)))
		       ? node
		       : NULL;
}

static bool attach(const struct resolver *resolver, struct node *node, const struct row *row)
{
	struct node_actions *actions = actions_of(resolver, node);
	const struct row **slot = row->type == TYPE_DEL      ? &actions->del
				  : row->type == TYPE_RENAME ? &actions->rename
				  : row->type == TYPE_BEFORE
					  ? &actions->before
					  : &actions->comments[comment_index(row->type)];
	bool is_keyed = node->parent && node->parent->type == TYPE_MAP;

	if (row->type == TYPE_RENAME && !is_keyed)
		return refuse(resolver, row, "only a mapping's entry has a key to rename");
	if (*slot && (row->type == TYPE_RENAME || row->type == TYPE_BEFORE) &&
	    !str_equal((*slot)->value, row->value))
		return refuse(resolver, row, "rows disagree: another such row has another value");
	*slot = row;
	if (row->type == TYPE_BEFORE && (is_keyed || !str_equal(row->value, PATH_APPEND)))
		actions->successor = node_find(node->parent, segment_canonical(row->value));
	for (; node && row->type == TYPE_DEL; node = node->parent)
		result_node_of(node)->holds_old = true;
	return true;
}

/* A collection that only del rows have named stays, and is empty. */
static bool is_removed(const struct node *node, bool is_below_del)
{
	return !result_node_of(node)->holds_data &&
	       (is_below_del || result_node_actions(node)->del || !node_is_collection(node));
}

uint32_t result_node_first_stamp(const struct node *node)
{
	while (node_first(node))
		node = node_first(node);
	return node->stamp;
}

/* The rows of one new value share a stamp, and number the items of each sequence from 0. */
static bool could_be_one_value(const struct node *node, uint32_t stamp)
{
	uint32_t index = 0;

	FOR_CHILDREN (child, node) {
		struct position position = {0};

		if (node->type == TYPE_SEQ && (!position_parse(node_key(child), &position) ||
					       position.rank || position.index != index++))
			return false;
		if (!could_be_one_value(child, stamp))
			return false;
	}
	return node_first(node) || node->stamp == stamp;
}

/* If the rows hold only changes, an entry of the file may have nothing but new rows below it. */
static bool is_addition(const struct resolver *resolver, const struct node *node)
{
	const struct result_node *parent = result_node_of(node->parent);

	if (parent->is_new || (parent->node.type == TYPE_SEQ && !segment_is_index(node_key(node))))
		return true;
	return !result_node_of(node)->holds_old &&
	       could_be_one_value(node, result_node_first_stamp(node)) &&
	       stamp_if_new(resolver->tree, result_node_of(node)->origin);
}

static bool carry_out_moves(const struct resolver *resolver, node_list *children)
{
	uint32_t count = (uint32_t)children->count;
	uint32_t *order = arena_alloc(resolver->arena, count * sizeof(*order));
	uint32_t stuck;

	for (uint32_t i = 0; i < count; i++) {
		const struct node_actions *actions = result_node_actions(children->at[i]);

		order[i] = !actions->before     ? MOVE_NONE
			   : actions->successor ? result_node_of(actions->successor)->rank
						: count;
	}
	stuck = moves_resolve(order, count);
	if (stuck != MOVE_NONE) {
		const struct row *row = result_node_actions(children->at[stuck])->before;

		return row && refuse(resolver, row, MOVES_CIRCLE_MESSAGE);
	}
	node_list_permute(children, order);
	return true;
}

/* Items that a filter has hidden still count, so that the others keep the file's numbers. */
static void number_items(struct arena *arena, const node_list *items, bool is_below_del)
{
	uint32_t index = 0;
	uint32_t next_old = 0;
	size_t old_count = 0;
	uint32_t *hidden = arena_zeroed(arena, items->count * sizeof(*hidden));

	FOR_CHILDREN (item, items->at[0]->parent) {
		struct position position = {next_old, 1};

		position_parse(node_key(item), &position);
		if (!is_below_del && position.index > old_count)
			hidden[result_node_of(item)->rank] = position.index - (uint32_t)old_count;
		old_count += position.rank == 0;
		next_old = position.index + (position.rank == 0);
	}
	for (size_t i = 0, gap = 0; i < items->count; i++) {
		struct node *item = items->at[i];
		char segment[POSITION_ROOM];

		if (!result_node_actions(item)->before && hidden[result_node_of(item)->rank] > gap)
			gap = hidden[result_node_of(item)->rank];
		if (is_removed(item, is_below_del))
			continue;
		node_set_key(arena, item,
			     str_between(segment,
					 position_put(segment,
						      (struct position){index++ + (uint32_t)gap})));
	}
}

static void drop_removed(const struct resolver *resolver, struct node *parent, node_list *children,
			 bool is_below_del)
{
	struct node **link = NULL;
	size_t kept = 0;

	for (size_t i = 0; i < children->count; i++) {
		struct node *child = children->at[i];

		if (!is_removed(child, is_below_del)) {
			children->at[kept++] = child;
		} else if (!is_below_del && result_node_actions(child)->del) {
			*(link ? link : &actions_of(resolver, parent)->first_removed) = child;
			child->sibling = NULL;
			link = &child->sibling;
		}
	}
	children->count = kept;
}

static bool rename_keys(const struct resolver *resolver, const node_list *children)
{
	struct named {
		struct str key;
		const struct node *node;
	};
	struct table seen = {0};
	struct buf segment = {0};
	const struct row *clash = NULL;

	for (size_t i = 0; i < children->count && !clash; i++) {
		struct node *child = children->at[i];
		const struct row *rename = result_node_actions(child)->rename;
		struct named *named;

		if (rename) {
			segment.len = 0;
			segment_encode(&segment, rename->value, false);
			node_set_key(resolver->arena, child, buf_str(&segment));
		}
		named = table_intern(&seen, resolver->arena, node_key(child), sizeof(*named));
		if (named->node)
			clash = rename ? rename : result_node_actions(named->node)->rename;
		named->node = child;
	}
	buf_free(&segment);
	return !clash || refuse(resolver, clash, "a rename would give the mapping this key twice");
}

/* Takes what rows add or replace out of the origin, which then shows only what the file holds. */
static void reduce_origin(struct arena *arena, const struct node *node)
{
	struct node *origin = (struct node *)result_node_of(node)->origin;
	const struct row *del = result_node_actions(node)->del;
	node_list old = {0};

	if (del) {
		struct row leaf = {.stamp = del->stamp, .type = TYPE_NULL};

		node_assign(arena, origin, &leaf);
		origin->line = del->line ? del->line : 1;
		return;
	}
	FOR_CHILDREN (child, node)
		if (!result_node_of(child)->is_new)
			VEC_PUSH(old, (struct node *)result_node_of(child)->origin);
	if (old.count < node_count(node))
		node_set_children(arena, origin, old.at, old.count);
	free(old.at);
}

static bool resolve(const struct resolver *resolver, struct node *node, bool is_below_del)
{
	node_list children = {0};
	bool has_moves = false;
	bool has_renames = false;
	bool ok = true;

	is_below_del |= result_node_actions(node)->del != NULL;
	FOR_CHILDREN (child, node) {
		result_node_of(child)->rank = (uint32_t)children.count;
		result_node_of(child)->is_new = is_below_del || is_addition(resolver, child);
		has_moves |= result_node_actions(child)->before != NULL;
		has_renames |= result_node_actions(child)->rename != NULL;
		VEC_PUSH(children, child);
	}
	reduce_origin(resolver->arena, node);
	if (children.count == 0)
		return true;
	for (size_t i = 0; ok && i < children.count; i++)
		ok = resolve(resolver, children.at[i], is_below_del);
	ok = ok && (!has_moves || carry_out_moves(resolver, &children));
	if (ok && node->type == TYPE_SEQ)
		number_items(resolver->arena, &children, is_below_del);
	drop_removed(resolver, node, &children, is_below_del);
	ok = ok && (!has_renames || rename_keys(resolver, &children));
	node_set_children(resolver->arena, node, children.at, children.count);
	free(children.at);
	return ok;
}

static struct action_row *reverse(struct action_row *list)
{
	struct action_row *reversed = NULL;

	while (list) {
		struct action_row *next = list->next;

		list->next = reversed;
		reversed = list;
		list = next;
	}
	return reversed;
}

static bool has_removal_of_root(const struct action_row *action)
{
	while (action && !(action->row.type == TYPE_DEL && str_equal(action->row.path, PATH_ROOT)))
		action = action->next;
	return action != NULL;
}

bool result_tree_finish(struct unflattener *unflattener, struct tree *tree, bool for_filter,
			row_handler *leftover, void *context, struct error *error)
{
	struct resolver resolver = {unflattener->arena, tree, error};

	tree->actions = reverse(tree->actions);
	for (const struct action_row *action = tree->actions; action; action = action->next)
		if (is_unplaced_removal(&action->row))
			unflatten_removal(unflattener, tree, &action->row);
	if (tree->root)
		unflatten_finish(unflattener, tree);
	tree->is_result = tree->root && (tree->is_restructured ||
					 (for_filter && (tree->actions || tree->has_additions)));
	if (tree->is_result) {
		tree->root = copy_rows(resolver.arena, tree->root);
		result_node_of(tree->root)->is_new = tree->new_doc && !tree->root->line;
		if (!result_node_of(tree->root)->holds_data && has_removal_of_root(tree->actions))
			tree->root = NULL;
	}
	for (const struct action_row *action = tree->actions; action; action = action->next) {
		const struct row *row = &action->row;
		struct node *node = find_subject(tree, row);

		if (!node && leftover)
			leftover(context, row);
		if (node && type_is_comment(row->type))
			node_set_comment_of(resolver.arena, node, row->type,
					    comment_trim(row->type, row->value));
		if (node && tree->is_result && !attach(&resolver, node, row))
			return false;
	}
	return !tree->root || !tree->is_result || resolve(&resolver, tree->root, false);
}
