#include "query/copy_edits.h"

#include "edit/place_comments.h"
#include "format/origin.h"
#include "query/edit_claims.h"
#include "query/freed_keys.h"
#include "query/sibling_order.h"
#include "query/value_edits.h"

/* One match on its way to its places. */
struct transfer {
	struct node *node;        /* in the draft; NULL for a match in another file */
	const struct node *match; /* the same, or that match */
	const struct node *model;
	bool appends; /* TO ends in "-" */
};

static const enum type entry_comments[] = {TYPE_COMMENT, TYPE_ABOVE};

/* Those that an edit has set, or else rows. */
static void take_comments(struct script_run *run, struct node *model, const struct node *node)
{
	bool is_from_rows = !run->draft->source && !intent_has(node, INTENT_ADDED);

	for (size_t i = 0; i < COUNT_OF(entry_comments); i++) {
		struct str text = node_comment_of(node, entry_comments[i]);

		if (!text.len && is_from_rows)
			text = node_comment_of(draft_node_of(node)->origin, entry_comments[i]);
		if (text.len)
			node_set_comment_of(&run->arena, model, entry_comments[i], text);
	}
}

/*
 * The node's value as earlier edits have left it. `written` is what the file has in its place, with
 * origins, or NULL. Text is copied only where the data is still the same (format/origin.h).
 */
static struct node *take_model(struct script_run *run, struct node *node, struct str key,
			       const struct node *written)
{
	struct arena *arena = &run->arena;
	struct node *model = node_new(arena, key, 0);
	const struct node *value = draft_value(node);
	node_list children = {0};
	struct buf index = {0};

	if (!written || (node_origin(node) && intent_has(node, INTENT_ADDED)))
		written = node;
	node_set(arena, model, value->type, node_tag(value), node_value(value));
	if (node_origin(written))
		node_set_origin(arena, model, node_origin(written));
	take_comments(run, model, node);
	if (node_first(value))
		order_list(run, node, &children);
	for (size_t i = 0; i < children.count; i++) {
		struct node *child = children.at[i];
		bool is_old = !intent_has(child, INTENT_ADDED);

		index.len = 0;
		buf_add_number(&index, i);
		node_append(
			arena, model,
			take_model(run, child,
				   node->type == TYPE_SEQ ? buf_str(&index) : present_key(child),
				   is_old ? node_find(written, node_key(child)) : NULL));
	}
	free(children.at);
	buf_free(&index);
	return model;
}

static struct transfer transfer_of(struct script_run *run, struct node *node)
{
	struct draft *draft = run->draft;
	struct node *written = NULL;

	if (draft->source && intent_of(node)->item != NO_ITEM)
		written = origin_tree(draft->arena, draft->format, draft->source,
				      intent_of(node)->item);
	if (written)
		origin_mark_local(written,
				  run->command->verb == VERB_MOVE &&
					  draft->nodes_by_item[intent_of(node)->item] == node);
	draft->has_local_copies = true;
	return (struct transfer){node, node, take_model(run, node, STR_NONE, written)};
}

/* The comments that edits or rows have set are not in any text, and so are set again. */
static bool set_comments(struct script_run *run, struct node *node, const struct node *model)
{
	node_list children = {0};
	size_t next = 0;
	bool ok = true;

	for (size_t i = 0; ok && i < COUNT_OF(entry_comments); i++) {
		struct str text = node_comment_of(model, entry_comments[i]);

		ok = !text.len ||
		     draft_set_comment(run->draft, node, entry_comments[i],
				       str_equal(text, COMMENT_REMOVE) ? STR_NONE : text);
	}
	if (node->type == TYPE_SEQ)
		order_list(run, node, &children);
	FOR_CHILDREN (part, model) {
		struct node *child = node->type == TYPE_SEQ ? children.at[next++]
							    : node_find(node, node_key(part));

		ok = ok && (!child || set_comments(run, child, part));
	}
	free(children.at);
	return ok;
}

static bool has_name(const struct node *item, const struct node *name)
{
	const struct node *own = node_get(item, "name");

	return own && node_equal(own, name);
}

/* An item with a name is known by that, since two files need not have it at the same index. */
static struct node *find_counterpart(struct node *parent, const struct node *match)
{
	const struct node *name = match->parent->type == TYPE_SEQ ? node_get(match, "name") : NULL;
	struct node *same_place;

	if (!parent || parent->type != match->parent->type)
		return NULL;
	same_place = node_find(parent, node_key(match));
	if (!node_has_text(name) || has_name(same_place, name))
		return same_place;
	FOR_CHILDREN (item, parent)
		if (has_name(item, name))
			return item;
	return NULL;
}

/* The draft's node that stands where this one of another file does, or NULL. */
static struct node *counterpart_of(struct script_run *run, const struct node *match)
{
	return match->parent ? find_counterpart(counterpart_of(run, match->parent), match)
			     : run->tree.root;
}

/* For a TO that ends in the same star as FROM. What the document lacks is added. */
static void place_like_match(struct script_run *run, struct transfer *transfer)
{
	const struct node *match = transfer->match;
	struct node *parent = match->parent ? counterpart_of(run, match->parent) : NULL;
	struct value_place place = {counterpart_of(run, match), STR_NONE};

	if (!place.node && parent && parent->type == match->parent->type) {
		transfer->appends = parent->type == TYPE_SEQ;
		run->text.len = 0;
		path_push(&run->text, node_key(match));
		place.node = parent;
		if (!transfer->appends)
			place.missing = arena_copy(&run->arena, buf_str(&run->text));
	}
	if (place.node)
		VEC_PUSH(run->places, place);
}

/* Where the steps of TO start, or NULL. */
static struct node *find_start(struct script_run *run, const struct transfer *transfer)
{
	const struct node *start = transfer->match;

	if (!run->command->is_relative)
		return run->tree.root;
	for (size_t i = 0; start && i < run->command->levels_up; i++)
		start = start->parent;
	if (!start && !run->command->has_star)
		match_refuse(&run->tree, transfer->match, run->draft->error,
			     ": '%.*s' leads above the root", STR_ARG(run->command->text));
	return !start || transfer->node ? (struct node *)start : counterpart_of(run, start);
}

static bool find_targets(struct script_run *run, struct transfer *transfer)
{
	const struct edit_command *command = run->command;
	struct selector to = command->second;
	struct tree below = {run->tree.file};
	const struct selector_step *last;

	run->places.count = 0;
	to.steps.at += command->first_step;
	to.steps.count -= command->first_step;
	if (!transfer->node && command->first_step && !to.steps.count && !command->levels_up) {
		place_like_match(run, transfer);
		return true;
	}
	last = to.steps.count ? &to.steps.at[to.steps.count - 1] : NULL;
	transfer->appends = last && last->kind == STEP_KEY && str_equal(last->text, PATH_APPEND);
	to.steps.count -= transfer->appends;
	below.root = find_start(run, transfer);
	return below.root ? freed_keys_find_places(run, &below, &to) : !run_has_failed(run);
}

/* A value may take the place of what holds it, but among several items it is meant to be one. */
static bool may_replace_whole(const struct transfer *transfer, const struct node *collection)
{
	const struct node *node = transfer->node;

	if (node && node->parent == collection && collection->type == TYPE_SEQ)
		return node_count(collection) == 1;
	return collection->type == transfer->model->type || node_is_within(node, collection);
}

/* Why the value cannot go there, or NULL. */
static const char *find_obstacle(const struct script_run *run, const struct transfer *transfer,
				 struct value_place place)
{
	const struct node *node = transfer->node;
	bool exists = place.missing.len == 0;

	if (transfer->appends && exists && place.node->type != TYPE_SEQ &&
	    place.node->type != TYPE_NULL)
		return "to the end of something that is not a sequence";
	if (exists && !transfer->appends && node_first(place.node) &&
	    !may_replace_whole(transfer, place.node))
		return place.node->type == TYPE_SEQ
			       ? "over a whole sequence; to append it, end TO in /-"
			       : "over a whole mapping; to put it inside, end TO in its key";
	if (!node || run->command->verb != VERB_MOVE)
		return NULL;
	if (node_is_within(place.node, node))
		return "into itself";
	if (intent_has(node, INTENT_REMOVED))
		return "along with its parent, and by itself too";
	if (exists && !transfer->appends && node->parent && place.node->parent == node->parent &&
	    node->parent->type == TYPE_SEQ)
		return "over another item of its sequence; before and after change their order";
	return NULL;
}

/* Whether the value only gets another key in its mapping. */
static bool stays_in_mapping(const struct script_run *run, const struct transfer *transfer)
{
	const struct value_place *place = run->places.at;

	return transfer->node && run->command->verb == VERB_MOVE && run->places.count == 1 &&
	       !transfer->appends && place->node == transfer->node->parent &&
	       str_count(place->missing, '/') == 1 && !run->script->is_sorted;
}

/*
 * A rename changes no other byte, and is the only way for an anchor to stay in use. But patterns do
 * not see the new key, so it does not serve if a later edit could ask for that.
 */
static bool may_rename(const struct script_run *run, const struct node *node)
{
	const struct edit_script *script = run->script;
	const struct source *source = run->draft->source;
	uint32_t item = intent_of(node)->item;

	if (segment_is_typed(path_last(run->places.at[0].missing)))
		return false;
	if (run->command == script->commands.at + script->commands.count - 1)
		return true;
	if (!source || !source->has_aliases || item == NO_ITEM)
		return false;
	for (uint32_t i = item; i < source_next(source, item); i++)
		if (source->items.at[i].flags & ITEM_PROPERTIES)
			return true;
	return false;
}

static bool write_at(struct script_run *run, const struct transfer *transfer,
		     struct value_place place)
{
	struct node *made = (transfer->appends ? edit_append_at : edit_put_at)(run, place);

	run->outcome->leaves_comments |= made && !run->draft->source;
	if (made && stays_in_mapping(run, transfer))
		order_move(run, made, transfer->node, false);
	return made && set_comments(run, made, transfer->model);
}

/* A value that has replaced one of its parents is gone from its place already. */
static bool write_to_targets(struct script_run *run, const struct transfer *transfer)
{
	bool is_written = false;
	bool is_gone = false;

	run->value = transfer->model;
	for (size_t i = 0; i < run->places.count && !run_has_failed(run); i++) {
		struct value_place place = run->places.at[i];

		is_written |= write_at(run, transfer, place);
		is_gone |= !transfer->appends && !place.missing.len &&
			   node_is_within(transfer->node, place.node);
	}
	if (run->command->verb == VERB_MOVE && is_written && !is_gone) {
		claims_of(run, transfer->node)->value = (struct claim){run->command};
		draft_remove(transfer->node);
		run->has_freed_keys = true;
	}
	return !run_has_failed(run);
}

static bool make_transfer(struct script_run *run, struct transfer *transfer)
{
	if (!find_targets(run, transfer))
		return false;
	run->outcome->has_matched |= run->places.count > 0;
	for (size_t i = 0; i < run->places.count; i++) {
		const char *obstacle = find_obstacle(run, transfer, run->places.at[i]);

		if (obstacle)
			return match_refuse(&run->tree, transfer->match, run->draft->error,
					    ": cannot %s it %s", run->command->kind->name,
					    obstacle);
	}
	if (!stays_in_mapping(run, transfer) || !may_rename(run, transfer->node))
		return write_to_targets(run, transfer);
	run->text.len = 0;
	segment_decode(&run->text, path_last(run->places.at[0].missing));
	draft_rename(run->draft, transfer->node, buf_str(&run->text));
	run->has_freed_keys = true;
	return true;
}

static bool copy_from_file(struct script_run *run)
{
	const struct draft *draft = run->draft;
	bool is_alone = draft->source && draft_count_documents(draft) == 1;

	for (const struct copy_source *source =
		     copy_sources_for(&run->command->sources, run->tree.root, is_alone);
	     source; source = source->next)
		if (!make_transfer(run, &(struct transfer){NULL, source->match, source->model}))
			return false;
	return true;
}

/* All values are taken before the first is written, since one may land in another. */
bool edit_copy(struct script_run *run)
{
	VEC(struct transfer) transfers = {0};

	if (run->script->from_name)
		return copy_from_file(run);
	for (size_t i = 0; i < run->found.count && !run_has_failed(run); i++) {
		struct node *node = run->found.at[i];

		if (claims_allow(run, node, intent_has(node, INTENT_REMOVED)))
			VEC_PUSH(transfers, transfer_of(run, node));
	}
	for (size_t i = 0; i < transfers.count && !run_has_failed(run); i++)
		make_transfer(run, &transfers.at[i]);
	free(transfers.at);
	return !run_has_failed(run);
}
