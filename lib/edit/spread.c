#include "edit/spread.h"

enum { PATHS_NAMED = 10 };

static bool follows(const struct spread *spread)
{
	return spread->draft->options->follow_aliases;
}

/* `gained` is a child that the copy would gain, or NULL. */
static void note_unwilling(struct spread *spread, const struct node *home, const struct node *copy,
			   const struct node *gained)
{
	if (spread->unwilling_count == 0)
		spread->anchored = home;
	if (spread->unwilling_count++ >= PATHS_NAMED)
		return;
	if (spread->unwilling.len)
		buf_add(&spread->unwilling, STR(", "));
	node_add_path(&spread->unwilling, copy);
	if (gained)
		path_push(&spread->unwilling, node_key(gained));
}

bool spread_equal(const struct spread *spread, const struct node *home, const struct node *copy)
{
	return (spread->draft->has_moves ? node_equal_in_order : node_equal)(home, copy);
}

static void take_value(struct draft *draft, struct node *node, const struct node *model)
{
	draft_rewrite(draft, node, model->type, node_tag(model), node_value(model));
	intent_mark(node, 0);
	FOR_CHILDREN (child, model) {
		struct node *copy = draft_new_node(draft, node_key(child), node->line);

		node_append(draft->arena, node, copy);
		take_value(draft, copy, child);
	}
}

static void spread_value(struct spread *spread, const struct node *home, struct node *copy)
{
	if (spread_equal(spread, home, copy))
		return;
	if (!follows(spread))
		note_unwilling(spread, home, copy, NULL);
	else if (!intent_changes_value(copy))
		take_value(spread->draft, copy, home);
}

/* The children of a copy, while they are held against those that they are copies of. */
struct twin_search {
	struct spread *spread;
	struct node *copy;
	bool is_merge;
	bool has_own_order;      /* rows have added or moved some of them */
	node_list by_item;       /* the copy's old children */
	bool *is_paired;         /* for each of those */
	node_list twins;         /* the copy's children in the order of the originals */
	struct node *next_added; /* in a sequence, new items pair in their order */
};

static int compare_items(const void *left, const void *right)
{
	uint32_t a = intent_of(*(struct node *const *)left)->item;
	uint32_t b = intent_of(*(struct node *const *)right)->item;

	return (a > b) - (a < b);
}

static struct node *pair_old(struct twin_search *pairing, const struct node *original)
{
	struct node **found = pairing->by_item.count ? bsearch(&original, pairing->by_item.at,
							       pairing->by_item.count,
							       sizeof(*found), compare_items)
						     : NULL;

	if (!found || pairing->is_paired[found - pairing->by_item.at])
		return NULL;
	pairing->is_paired[found - pairing->by_item.at] = true;
	return *found;
}

static struct node *pair_new(struct twin_search *pairing, const struct node *original)
{
	struct node *twin = pairing->next_added;

	if (pairing->copy->type == TYPE_MAP)
		return node_find(pairing->copy, node_key(original));
	while (twin && !intent_has(twin, INTENT_ADDED))
		twin = node_next(twin);
	pairing->next_added = twin ? node_next(twin) : NULL;
	return twin;
}

static struct node *spread_addition(struct twin_search *pairing, const struct node *added)
{
	struct spread *spread = pairing->spread;
	struct node *twin = pair_new(pairing, added);

	if (twin) {
		if (!pairing->is_merge || intent_has(twin, INTENT_BORROWED | INTENT_ADDED))
			spread_value(spread, added, twin);
		return intent_has(twin, INTENT_ADDED) ? twin : NULL;
	}
	if (!follows(spread)) {
		note_unwilling(spread, added, pairing->copy, added);
		return NULL;
	}
	twin = draft_new_node(spread->draft, node_key(added), pairing->copy->line);
	node_append(spread->draft->arena, pairing->copy, twin);
	take_value(spread->draft, twin, added);
	return twin;
}

/* The order of merged keys is the anchor's alone, so a move there needs no consent. */
static void spread_entry(struct twin_search *pairing, const struct node *home, struct node *twin)
{
	struct spread *spread = pairing->spread;
	bool renames =
		intent_has(home, INTENT_RENAMED) && !str_equal(node_key(home), node_key(twin));
	bool moves = !pairing->is_merge && intent_has(home, INTENT_MOVED) &&
		     !intent_has(twin, INTENT_MOVED);

	if ((renames || moves) && !follows(spread))
		note_unwilling(spread, home, twin, NULL);
	else if (renames && !intent_has(twin, INTENT_RENAMED))
		node_set_key(spread->draft->arena, twin, node_key(home));
	if (renames || moves)
		intent_mark(twin, renames ? INTENT_RENAMED : INTENT_MOVED);
	spread_to_copy(spread, home, twin);
}

static void spread_removal(struct twin_search *pairing, struct node *twin)
{
	const struct node *home = pairing->spread->draft->nodes_by_item[intent_of(twin)->item];

	if (pairing->is_merge && !intent_has(home, INTENT_REMOVED))
		return;
	if (!follows(pairing->spread)) {
		note_unwilling(pairing->spread, home ? home : twin, twin, NULL);
	} else if (!intent_has(twin, INTENT_DIRTY)) {
		draft_remove(twin);
		intent_mark(twin, 0);
	}
}

/* The copy takes the order of the originals if it has no other children. */
static void relink(struct twin_search *pairing)
{
	node_list children = {0};

	FOR_CHILDREN (child, pairing->copy)
		if (!intent_has(child, INTENT_REMOVED))
			VEC_PUSH(children, child);
	node_set_children(pairing->spread->draft->arena, pairing->copy,
			  !pairing->is_merge && !pairing->has_own_order &&
					  pairing->twins.count == children.count
				  ? pairing->twins.at
				  : children.at,
			  children.count);
	free(children.at);
}

static void start_pairing(struct twin_search *pairing)
{
	FOR_CHILDREN (child, pairing->copy) {
		pairing->has_own_order |= intent_has(child, INTENT_MOVED | INTENT_ADDED);
		if (pairing->is_merge ? intent_has(child, INTENT_BORROWED)
				      : !intent_has(child, INTENT_ADDED))
			VEC_PUSH(pairing->by_item, child);
	}
	if (pairing->by_item.count)
		qsort(pairing->by_item.at, pairing->by_item.count, sizeof(struct node *),
		      compare_items);
	pairing->is_paired = mem_zeroed(pairing->by_item.count, sizeof(bool));
	pairing->next_added = pairing->has_own_order ? node_first(pairing->copy) : NULL;
}

static void spread_children(struct twin_search *pairing, const node_list *originals)
{
	start_pairing(pairing);
	for (size_t i = 0; i < originals->count; i++) {
		const struct node *original = originals->at[i];
		bool is_new = intent_has(original, INTENT_ADDED);
		struct node *twin =
			is_new ? spread_addition(pairing, original) : pair_old(pairing, original);

		if (twin && !is_new)
			spread_entry(pairing, original, twin);
		if (twin)
			VEC_PUSH(pairing->twins, twin);
	}
	for (size_t i = 0; i < pairing->by_item.count; i++)
		if (!pairing->is_paired[i])
			spread_removal(pairing, pairing->by_item.at[i]);
	if (follows(pairing->spread))
		relink(pairing);
	free(pairing->by_item.at);
	free(pairing->is_paired);
	free(pairing->twins.at);
}

/* The two held the same data in the file. */
void spread_to_copy(struct spread *spread, const struct node *home, struct node *copy)
{
	node_list originals = {0};

	if (intent_has(home, INTENT_REWRITTEN | INTENT_RETAGGED)) {
		spread_value(spread, home, copy);
	} else if (intent_has(home, INTENT_DIRTY_BELOW) && !intent_has(copy, INTENT_REWRITTEN)) {
		FOR_CHILDREN (child, home)
			VEC_PUSH(originals, child);
		spread_children(&(struct twin_search){spread, copy}, &originals);
		free(originals.at);
	}
}

void spread_to_merge(struct spread *spread, const node_list *offers, struct node *mapping)
{
	spread_children(&(struct twin_search){spread, mapping, .is_merge = true}, offers);
}

bool spread_finish(struct spread *spread, bool is_fine)
{
	struct buf *message = &spread->draft->error->message;

	if (is_fine && spread->unwilling_count) {
		is_fine = intent_refuse(
			spread->anchored, spread->draft->name,
			"it is shared through an anchor, and the change would also reach ",
			spread->draft->error);
		buf_add(message, buf_str(&spread->unwilling));
		if (spread->unwilling_count > PATHS_NAMED)
			buf_printf(message, " and %zu more", spread->unwilling_count - PATHS_NAMED);
		buf_add_cstr(message, "; make the same change there, or give --follow-aliases");
	}
	buf_free(&spread->unwilling);
	return is_fine;
}
