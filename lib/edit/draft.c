#include "edit/draft.h"

#include "base/limits.h"
#include "diff/align.h"
#include "edit/place_comments.h"
#include "format/origin.h"
#include "model/comment_lines.h"
#include "model/row_sink.h"
#include "model/scalar.h"

size_t draft_count_documents(const struct draft *draft)
{
	if (!draft->source)
		return 1;
	return draft->creates ? 0 : source_count_documents(draft->source);
}

static void note_origin(void *context, struct node *node, const struct child *child, bool is_copy)
{
	struct draft *draft = context;

	intent_of(node)->item = child->value;
	intent_of(node)->flags = child->borrowed ? INTENT_BORROWED : 0;
	draft_node_of(node)->new_item = NO_ITEM;
	if (!is_copy)
		draft->nodes_by_item[child->value] = node;
}

struct node *draft_new_node(struct draft *draft, struct str key, uint32_t line)
{
	struct node *node = node_new_sized(draft->arena, sizeof(struct draft_node), key, line);

	intent_of(node)->item = draft_node_of(node)->new_item = NO_ITEM;
	intent_of(node)->flags = INTENT_ADDED;
	return node;
}

struct node *draft_root(struct draft *draft, size_t doc)
{
	const struct source *source = draft->source;

	/* The pages of these that are never touched cost no memory. */
	if (!draft->roots) {
		draft->roots = mem_zeroed(draft_count_documents(draft), sizeof(struct node *));
		draft->nodes_by_item = mem_zeroed(source->items.count, sizeof(struct node *));
		draft->conversion = (struct tree_conversion){
			source,      draft->arena, sizeof(struct draft_node),
			note_origin, draft,        .defers = !source->has_aliases};
	}
	if (draft->roots[doc])
		return draft->roots[doc];
	draft->before_latest_root = *draft->arena;
	if (source->docs.count) {
		draft->roots[doc] =
			source_item_to_tree(&draft->conversion, source->docs.at[doc].root);
	} else {
		draft->roots[doc] = draft_new_node(draft, STR_NONE, 0);
		intent_of(draft->roots[doc])->flags = 0;
	}
	draft_extra(draft, draft->roots[doc])->position.index = (uint32_t)doc;
	return draft->roots[doc];
}

void draft_forget_untouched(struct draft *draft, size_t doc)
{
	uint32_t root = intent_of(draft->roots[doc])->item;

	if (root == NO_ITEM || intent_has(draft->roots[doc], DRAFT_TOUCHED))
		return;
	memset(draft->nodes_by_item + root, 0,
	       (source_next(draft->source, root) - root) * sizeof(struct node *));
	draft->roots[doc] = NULL;
	arena_rewind(draft->arena, &draft->before_latest_root);
}

static struct node *copy_as_old(struct draft *draft, const struct node *origin)
{
	struct node *node = draft_new_node(draft, node_key(origin), origin->line);

	intent_of(node)->flags = 0;
	draft_node_of(node)->origin = origin;
	node_set(draft->arena, node, origin->type, node_tag(origin), node_value(origin));
	FOR_CHILDREN (child, origin)
		node_append(draft->arena, node, copy_as_old(draft, child));
	return node;
}

struct node *draft_from_tree(struct draft *draft, const struct node *root)
{
	draft->roots = mem_zeroed(1, sizeof(struct node *));
	return draft->roots[0] = copy_as_old(draft, root);
}

struct new_document {
	struct str position;
	struct node *root;
};

struct node *draft_new_root(struct draft *draft, struct position position, bool may_add)
{
	struct str key = {(const char *)&position, sizeof(position)};
	struct new_document *entry = table_find(&draft->new_by_position, key);

	if (entry || !may_add)
		return entry ? entry->root : NULL;
	entry = table_intern(&draft->new_by_position, draft->arena, key, sizeof(*entry));
	entry->root = draft_new_node(draft, STR_NONE, 0);
	draft_extra(draft, entry->root)->position = position;
	VEC_PUSH(draft->new_roots, entry->root);
	return entry->root;
}

struct draft_extra *draft_extra(struct draft *draft, struct node *node)
{
	struct draft_node *own = draft_node_of(node);

	if (!own->extra)
		own->extra = ARENA_NEW(draft->arena, struct draft_extra);
	return own->extra;
}

static void set_from_node_up(struct node *node, unsigned flag)
{
	for (; node && !intent_has(node, flag); node = node->parent)
		intent_of(node)->flags |= flag;
}

void draft_touch(struct node *node)
{
	set_from_node_up(node, DRAFT_TOUCHED);
}

void draft_pin(struct node *node)
{
	set_from_node_up(node, DRAFT_TOUCHED);
	set_from_node_up(node, DRAFT_PINNED);
}

static void mark_removed(struct node *node)
{
	if (intent_has(node, INTENT_REMOVED))
		return;
	intent_of(node)->flags |= INTENT_REMOVED;
	FOR_CHILDREN (child, node)
		mark_removed(child);
}

void draft_remove(struct node *node)
{
	draft_touch(node);
	mark_removed(node);
}

void draft_rewrite(struct draft *draft, struct node *node, enum type type, struct str tag,
		   struct str value)
{
	FOR_CHILDREN (child, node)
		mark_removed(child);
	node_set_children(draft->arena, node, NULL, 0);
	node_set(draft->arena, node, type, tag, value);
	intent_of(node)->flags |= INTENT_REWRITTEN;
}

static bool check_and_adapt(struct draft *draft, const struct node *node, struct row *row)
{
	const char *obstacle;

	if (!scalar_check_row(row, false, draft->error))
		return false;
	obstacle = draft->format->adapt(row, draft->arena);
	return !obstacle || intent_refuse(node, draft->name, obstacle, draft->error);
}

/*
 * Sets `row` to the model's type and value as the file will have them at the node. Only messages
 * and typed keys need the node's path, which is slow to build, so the first try goes without it.
 */
static bool adapt(struct draft *draft, const struct node *node, const struct node *model,
		  struct row *row)
{
	struct buf path = {0};
	bool ok;

	*row = node_row(model);
	row->path = PATH_ROOT;
	if (!draft->source ||
	    (!segment_is_typed(node_key(node)) && check_and_adapt(draft, node, row)))
		return true;
	node_add_path(&path, node);
	*row = node_row(model);
	row->file = draft->name;
	row->line = node->line;
	row->path = path_of(&path);
	ok = check_and_adapt(draft, node, row);
	buf_free(&path);
	return ok;
}

static void mark_commented(struct node *node)
{
	intent_of(node_root(node))->flags |= DRAFT_COMMENTED;
}

static void take_origin(struct draft *draft, struct node *node, const struct node *model)
{
	const struct origin *origin = node_origin(model);

	if (!origin || !draft->source)
		return;
	node_set_origin(draft->arena, node, origin);
	if (origin->source->comments.count)
		mark_commented(node);
}

static bool add_children(struct draft *draft, struct node *node, const struct node *model)
{
	if (node_first(model) && node_depth(node) >= LIMIT_DEPTH)
		return FAIL(draft->error, draft->name, node->line, LIMIT_DEPTH_MESSAGE);
	FOR_CHILDREN (child, model)
		if (!draft_add(draft, node, node_key(child), child))
			return false;
	return true;
}

struct node *draft_add(struct draft *draft, struct node *parent, struct str segment,
		       const struct node *model)
{
	struct node *node = draft_new_node(draft, segment, parent->line);
	struct row row;

	node_append(draft->arena, parent, node);
	draft_pin(node);
	take_origin(draft, node, model);
	if (!adapt(draft, node, model, &row))
		return NULL;
	draft_rewrite(draft, node, row.type, row.tag, row.value);
	return add_children(draft, node, model) ? node : NULL;
}

static bool replace_keys(struct draft *draft, struct node *mapping, const struct node *model)
{
	FOR_CHILDREN (child, mapping)
		if (!node_find(model, node_key(child)))
			draft_remove(child);
	FOR_CHILDREN (entry, model) {
		struct node *child = node_find(mapping, node_key(entry));

		if (child ? !draft_replace(draft, child, entry)
			  : !draft_add(draft, mapping, node_key(entry), entry))
			return false;
	}
	return true;
}

/* From the end backwards, each item that is out of place goes before the one that follows it. */
static void order_items(struct draft *draft, const struct pairing *pairing, struct node **items)
{
	struct node *next = NULL;
	bool precedes_old = false;

	for (uint32_t i = pairing->new.count; i--; next = items[i]) {
		bool is_old = pairing->new.partners[i] != ENTRY_NONE;

		intent_of(items[i])->flags &= ~(unsigned)INTENT_MOVED;
		if (is_old ? !pairing->stays[i] : precedes_old)
			draft_move(draft, items[i], next);
		precedes_old |= is_old;
	}
}

static bool replace_paired_items(struct draft *draft, struct node *sequence,
				 const struct pairing *pairing)
{
	struct node **items = mem_zeroed(pairing->new.count, sizeof(struct node *));
	bool ok = true;

	for (uint32_t i = 0; i < pairing->old.count; i++)
		if (pairing->old.partners[i] == ENTRY_NONE)
			draft_remove(pairing->old.nodes[i]);
	for (uint32_t i = 0; ok && i < pairing->new.count; i++) {
		uint32_t partner = pairing->new.partners[i];

		if (partner == ENTRY_NONE) {
			items[i] = draft_add(draft, sequence, PATH_APPEND, pairing->new.nodes[i]);
			ok = items[i] != NULL;
		} else {
			items[i] = pairing->old.nodes[partner];
			ok = draft_replace(draft, items[i], pairing->new.nodes[i]);
		}
	}
	if (ok)
		order_items(draft, pairing, items);
	free(items);
	return ok;
}

static bool replace_items(struct draft *draft, struct node *sequence, const struct node *model)
{
	struct criteria criteria = {0};
	struct pairing pairing;
	bool ok;

	pairing_of_children(&pairing, &criteria, sequence, model);
	align_entries(&pairing);
	ok = replace_paired_items(draft, sequence, &pairing);
	pairing_free(&pairing);
	criteria_free(&criteria);
	return ok;
}

static bool replace_with_scalar(struct draft *draft, struct node *node, const struct node *model)
{
	struct node *value;
	struct row row;

	if (node_equal_itself(node, model))
		return true;
	if (!adapt(draft, node, model, &row))
		return false;
	if (node_says(node, &row))
		return true;
	value = node_new(draft->arena, STR_NONE, 0);
	node_assign(draft->arena, value, &row);
	draft_extra(draft, node)->new_value = value;
	return true;
}

bool draft_replace(struct draft *draft, struct node *node, const struct node *model)
{
	struct row row;

	draft_pin(node);
	intent_of(node)->flags &= ~(unsigned)INTENT_REMOVED;
	intent_of(node)->flags |= DRAFT_REPLACED;
	take_origin(draft, node, model);
	if (draft_node_of(node)->extra)
		draft_node_of(node)->extra->new_value = NULL;
	if (!node_is_collection(model))
		return replace_with_scalar(draft, node, model);
	if (!node_equal_itself(node, model) && !adapt(draft, node, model, &row))
		return false;
	if (node->type != model->type) {
		draft_rewrite(draft, node, model->type, node_tag(model), STR_NONE);
		return add_children(draft, node, model);
	}
	if (!node_equal_itself(node, model)) {
		node_set(draft->arena, node, model->type, node_tag(model), STR_NONE);
		intent_of(node)->flags |= INTENT_RETAGGED;
	}
	return (node->type == TYPE_MAP ? replace_keys : replace_items)(draft, node, model);
}

const struct node *draft_value(const struct node *node)
{
	const struct draft_extra *extra = draft_node_of(node)->extra;

	return extra && extra->new_value ? extra->new_value : node;
}

void draft_rename(struct draft *draft, struct node *node, struct str key)
{
	struct buf segment = {0};

	segment_encode(&segment, key, false);
	draft_extra(draft, node)->new_key = arena_copy(draft->arena, buf_str(&segment));
	draft_touch(node);
	buf_free(&segment);
}

void draft_move(struct draft *draft, struct node *node, struct node *sibling)
{
	bool is_keyed = node->parent && node->parent->type == TYPE_MAP;

	if (is_keyed && intent_has(sibling, INTENT_ADDED))
		intent_of(sibling)->flags |= DRAFT_PRECEDED;
	draft_extra(draft, node)->before = sibling;
	intent_of(node)->flags |= INTENT_MOVED;
	draft_touch(node);
	/* Placing a new item is an insertion, which leaves the order of the others alone. */
	draft->has_moves |= is_keyed || !node->parent || !intent_has(node, INTENT_ADDED);
}

bool draft_allows_comments(const struct draft *draft)
{
	return !draft->source || !draft->format->comments_are_foreign ||
	       draft->source->comments.count || draft->pins_comments;
}

bool draft_set_comment(struct draft *draft, struct node *node, enum type type, struct str text)
{
	const char *obstacle = comment_check(type, text);

	text = comment_trim(type, text);
	if (!obstacle && text.len && !draft_allows_comments(draft))
		obstacle = "the file has no comments, and its readers may not accept one";
	if (obstacle)
		return intent_refuse(node, draft->name, obstacle, draft->error);
	if (text.len == 0)
		text = draft->pins_comments && type_holds_spacing(type) ? COMMENT_REMOVE_LINES
									: COMMENT_REMOVE;
	node_set_comment_of(draft->arena, node, type, text);
	draft_touch(node);
	mark_commented(node);
	return true;
}

bool draft_comment(struct draft *draft, struct node *node, struct str text)
{
	return draft_set_comment(draft, node, TYPE_COMMENT, text);
}

bool draft_has_text_of(const struct draft *draft, const struct node *node)
{
	return intent_of(node)->item != NO_ITEM &&
	       draft->nodes_by_item[intent_of(node)->item] == node;
}

void draft_pin_comments(struct draft *draft)
{
	draft->pins_comments = true;
}

/* Whether it will be written as the a of "- a: 1". Only a format with separators has dashes. */
static bool follows_new_dash(const struct draft *draft, const struct node *node)
{
	const struct node *item = node->parent;

	return draft->source && draft->format->separator && intent_has(item, INTENT_ADDED) &&
	       node == node_first(item) && item->parent && item->parent->type == TYPE_SEQ;
}

bool draft_comment_above(struct draft *draft, struct node *node, struct str text)
{
	uint32_t owner = draft_has_text_of(draft, node)
				 ? comment_lines_owner(draft->source, intent_of(node)->item)
				 : NO_ITEM;

	if (str_trim(text).len && owner == NO_ITEM && draft_has_text_of(draft, node))
		return intent_refuse(node, draft->name,
				     "it does not start a line, so no comment can stand above it",
				     draft->error);
	/* The owner may be a first entry that has no node yet. */
	for (const struct node *at = node; at && owner != NO_ITEM && intent_of(at)->item < owner;)
		at = node_first(at);
	if (owner != NO_ITEM && draft->nodes_by_item[owner])
		node = draft->nodes_by_item[owner];
	while (follows_new_dash(draft, node))
		node = node->parent;
	return draft_set_comment(draft, node, TYPE_ABOVE, text);
}

void draft_free(struct draft *draft)
{
	for (size_t i = 0; i < draft->ranges.count; i++)
		free(draft->ranges.at[i].roots.at);
	free(draft->ranges.at);
	free(draft->lost_comments.at);
	free(draft->nodes_by_item);
	free(draft->roots);
	free(draft->new_roots.at);
}
