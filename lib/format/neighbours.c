#include "format/neighbours.h"

#include "base/hash.h"
#include "format/intended_tree.h"

/*
 * The first polls in a file, and the first few for one question and key, reach far. The later ones
 * of a mass edit look only close by, and at the model that the same question found last time.
 */
enum { WIDE_POLLS = 256, WIDE_POLLS_EACH = 4, WIDE_REACH = 600, NARROW_REACH = 3 };

enum { PRECEDENTS = 256 };

struct precedent {
	uint32_t model; /* or 0, which is a root and so never one */
	uint32_t polls;
};

/*
 * Large entries, such as the packages of a lock file, put near relatives out of reach. So this many
 * siblings on each side vote anyway, and the same key in those of the next ancestors.
 */
enum { FAR_SIBLINGS = 24, FAR_LEVELS = 4, MOST_SEARCHED_KEYS = 32 };

/* Voters read a scalar's text, and may be asked about the same one for every new value. */
enum { LONGEST_VOTER = 8192 };

enum { MOST_LEVELS = 12, MOST_SKIPPED = 16 };

/* Each point doubles a vote's weight. */
enum { KEY_POINTS = 9, SIBLING_POINTS = 6, PARENT_KEY_POINTS = 3, DEPTH_POINTS = 2 };
enum { VALUE_POINTS = 7, INITIAL_POINTS = 2, FIRST_KEY_POINTS = 4 };

/* A vote from this many items away weighs half. */
enum { HALF_DISTANCE = 16 };

struct poll {
	struct neighbours *neighbours;
	const struct source *source;
	const struct node *node;
	enum electorate electorate;
	voter *vote;
	const void *context;
	uint32_t place;      /* the item before which the node goes */
	uint32_t parent;     /* the item of the node's parent, if that is old */
	uint32_t first, end; /* the items within reach */
	struct {
		double sum, most;
		uint32_t model;
	} tally[MOST_CHOICES];
};

static uint32_t old_item(const struct node *node)
{
	return node && !intent_has(node, INTENT_ADDED) ? intent_of(node)->item : NO_ITEM;
}

static uint32_t place_of(const struct source *source, const struct node *node)
{
	for (; node; node = node->parent) {
		const struct node *next = node;

		for (size_t i = 0; next && i < MOST_SKIPPED; i++, next = node_next(next))
			if (old_item(next) != NO_ITEM &&
			    !intent_has(next, INTENT_MOVED | INTENT_BORROWED))
				return old_item(next);
		if (old_item(node->parent) != NO_ITEM)
			return source_next(source, old_item(node->parent));
	}
	return (uint32_t)source->items.count;
}

/* Fills in the parents in all documents that have one of these items. */
static void find_parents(struct neighbours *neighbours, uint32_t first, uint32_t end)
{
	const struct source *source = neighbours->source;

	for (size_t doc = source_document_of(source, first);
	     doc < source->docs.count && source->docs.at[doc].root < end; doc++) {
		uint32_t root = source->docs.at[doc].root;
		uint32_t child = source_first_value(source, root);

		if (child == NO_ITEM || neighbours->parents[child])
			continue;
		for (uint32_t item = root, last = source_next(source, root); item < last; item++)
			FOR_VALUES (value, source, item)
				neighbours->parents[value] = item + 1;
	}
}

/* NO_ITEM for a root and for a key. */
static uint32_t parent_of(const struct poll *poll, uint32_t item)
{
	return poll->neighbours->parents[item] - 1;
}

/* Whether the value in a mapping has the node's key. */
static bool has_key_of(const struct source *source, uint32_t value, const struct node *node)
{
	return str_equal(str_skip(source_key(source, value - 1), 1), node_key(node));
}

/* Compares the two paths from their ends. */
static void relate(const struct poll *poll, struct neighbour *neighbour)
{
	const struct source *source = poll->source;
	const struct node *node = poll->node;
	uint32_t item = neighbour->item;
	uint32_t parent = neighbour->parent;
	size_t keys = 0;
	bool is_parallel = true;

	neighbour->same_parent_key = neighbour->is_sibling = parent == poll->parent;
	for (size_t level = 0; level < MOST_LEVELS && node->parent && parent != NO_ITEM; level++) {
		is_parallel &= source->items.at[parent].type == node->parent->type;
		if (is_parallel && keys < 2 && node->parent->type == TYPE_MAP)
			*(keys++ ? &neighbour->same_parent_key : &neighbour->same_key) =
				has_key_of(source, item, node);
		node = node->parent;
		item = parent;
		parent = parent_of(poll, item);
	}
	neighbour->same_depth = !node->parent == (parent == NO_ITEM);
	if (is_parallel && neighbour->same_depth) {
		neighbour->same_key |= keys == 0;
		neighbour->same_parent_key |= keys < 2;
	}
}

static int class_of(char initial)
{
	return char_is_digit(initial) ? '0' : char_is_alnum(initial) ? 'a' : initial;
}

/* For what the two values hold. */
static unsigned content_points(const struct poll *poll, uint32_t index)
{
	const struct item *item = &poll->source->items.at[index];
	const struct node *first = node_first(poll->node);
	struct str value = node_value(poll->node);
	struct str text;

	if (item->flags & ITEM_ALIAS || item->type != poll->node->type)
		return 0;
	if (item->type == TYPE_MAP && item->size && first)
		return has_key_of(poll->source, index + 2, first) ? FIRST_KEY_POINTS : 0;
	if (item->type != TYPE_STR)
		return 0;
	text = source_text(poll->source, item);
	if (str_equal(text, value))
		return VALUE_POINTS;
	return class_of(str_at(text, 0)) == class_of(str_at(value, 0)) ? INITIAL_POINTS : 0;
}

static void ask(struct poll *poll, uint32_t index)
{
	const struct item *item = &poll->source->items.at[index];
	struct neighbour neighbour = {poll->source, index, parent_of(poll, index)};
	uint32_t distance = index < poll->place ? poll->place - index : index - poll->place;
	struct vote vote;
	double weight;

	if (neighbour.parent == NO_ITEM ||
	    (!type_is_collection(item->type) && item->size > LONGEST_VOTER) ||
	    (poll->electorate == VALUES_OF_SAME_TYPE &&
	     (item->type != poll->node->type || item->flags & ITEM_ALIAS)))
		return;
	relate(poll, &neighbour);
	vote = poll->vote(&neighbour, poll->context);
	if (vote.choice == NO_CHOICE)
		return;
	vote.likeness += neighbour.same_key * KEY_POINTS + neighbour.is_sibling * SIBLING_POINTS +
			 neighbour.same_parent_key * PARENT_KEY_POINTS +
			 neighbour.same_depth * DEPTH_POINTS + content_points(poll, index);
	weight = (double)(UINT64_C(1) << vote.likeness) / (distance + HALF_DISTANCE);
	poll->tally[vote.choice].sum += weight;
	if (weight > poll->tally[vote.choice].most) {
		poll->tally[vote.choice].most = weight;
		poll->tally[vote.choice].model = index;
	}
}

static void ask_if_far(struct poll *poll, uint32_t index)
{
	if (index != NO_ITEM && (index < poll->first || index >= poll->end))
		ask(poll, index);
}

/* The child of the collection that holds the item, or NO_ITEM. */
static uint32_t child_around(const struct poll *poll, uint32_t collection, uint32_t item)
{
	while (item != NO_ITEM && parent_of(poll, item) != collection)
		item = parent_of(poll, item);
	return item;
}

/* The value that stands below `item` as the node does below its ancestor, or NO_ITEM. */
static uint32_t find_namesake(const struct source *source, uint32_t item,
			      const struct node *ancestor, const struct node *node)
{
	size_t searched = 0;

	if (node == ancestor)
		return item;
	item = find_namesake(source, item, ancestor, node->parent);
	if (item == NO_ITEM || source->items.at[item].type != node->parent->type)
		return NO_ITEM;
	FOR_VALUES (value, source, item) {
		if (node->parent->type == TYPE_SEQ || has_key_of(source, value, node))
			return value;
		if (++searched == MOST_SEARCHED_KEYS)
			break;
	}
	return NO_ITEM;
}

/* Asks the node's namesakes in up to `most` old siblings on each side of the ancestor. */
static void ask_far_relatives(struct poll *poll, const struct node *ancestor, size_t most)
{
	const struct source *source = poll->source;
	uint32_t parent = old_item(ancestor->parent);
	uint32_t keys;
	uint32_t after;
	uint32_t sibling;

	if (parent == NO_ITEM || source_first_value(source, parent) == NO_ITEM)
		return;
	keys = source->items.at[parent].type == TYPE_MAP;
	after = poll->place < source_next(source, parent) ? child_around(poll, parent, poll->place)
							  : NO_ITEM;
	sibling = after == NO_ITEM ? source_next(source, parent) + keys : after;
	for (size_t i = 0; i < most && sibling > parent + 1 + keys; i++) {
		sibling = child_around(poll, parent, sibling - 1 - keys);
		if (sibling == NO_ITEM)
			break;
		ask_if_far(poll, find_namesake(source, sibling, ancestor, poll->node));
	}
	for (size_t i = 0; i < most && after != NO_ITEM; i++) {
		ask_if_far(poll, find_namesake(source, after, ancestor, poll->node));
		after = source_next_value(source, parent, after);
	}
}

/* A voter's address differs from run to run, and the output must not. */
static size_t number_of_question(const struct poll *poll)
{
	struct neighbours *neighbours = poll->neighbours;
	size_t index = 0;

	while (index < neighbours->questions.count && neighbours->questions.at[index] != poll->vote)
		index++;
	if (index == neighbours->questions.count)
		VEC_PUSH(neighbours->questions, poll->vote);
	return index;
}

static struct precedent *precedent_of(const struct poll *poll)
{
	const struct node *named = poll->node;
	uint64_t hash = hash_number(number_of_question(poll), named->type);

	for (; named->parent && named->parent->type == TYPE_SEQ; named = named->parent)
		hash++;
	hash = hash_finish(hash_text(hash, node_key(named)));
	return &poll->neighbours->precedents[hash % PRECEDENTS];
}

static struct outcome count_votes(const struct poll *poll)
{
	struct outcome outcome = {NO_CHOICE, NO_ITEM};
	double most = 0;

	for (int choice = 0; choice < MOST_CHOICES; choice++) {
		if (poll->tally[choice].sum <= most)
			continue;
		most = poll->tally[choice].sum;
		outcome = (struct outcome){choice, poll->tally[choice].model};
	}
	return outcome;
}

static struct outcome run(struct poll *poll)
{
	struct precedent *precedent = precedent_of(poll);
	bool is_wide =
		precedent->polls++ < WIDE_POLLS_EACH && poll->neighbours->wide_polls++ < WIDE_POLLS;
	uint32_t reach = is_wide ? WIDE_REACH : NARROW_REACH;
	uint32_t count = (uint32_t)poll->source->items.count;
	const struct node *ancestor = poll->node;
	struct outcome outcome;

	poll->first = poll->place > reach ? poll->place - reach : 0;
	poll->end = count - poll->place > reach ? poll->place + reach : count;
	find_parents(poll->neighbours, poll->first, poll->end);
	for (uint32_t item = poll->first; item < poll->end; item++)
		ask(poll, item);
	for (size_t level = 0; ancestor && level < (is_wide ? FAR_LEVELS : 1);
	     level++, ancestor = ancestor->parent)
		ask_far_relatives(poll, ancestor, is_wide ? FAR_SIBLINGS : 1);
	if (precedent->model)
		ask_if_far(poll, precedent->model);
	outcome = count_votes(poll);
	if (outcome.choice != NO_CHOICE)
		precedent->model = outcome.model;
	return outcome;
}

struct outcome neighbours_poll(struct neighbours *neighbours, const struct node *node,
			       enum electorate electorate, voter *vote, const void *context)
{
	const struct source *source = neighbours ? neighbours->source : NULL;

	if (!source || source->items.count == 0)
		return (struct outcome){NO_CHOICE, NO_ITEM};
	if (!neighbours->parents) {
		neighbours->parents = mem_zeroed(source->items.count, sizeof(uint32_t));
		neighbours->precedents = mem_zeroed(PRECEDENTS, sizeof(struct precedent));
	}
	return run(&(struct poll){neighbours, source, node, electorate, vote, context,
				  place_of(source, node), old_item(node->parent)});
}

struct decision {
	struct str node;
	bool is_made;
	int choice;
};

int neighbours_poll_once(struct neighbours *neighbours, const struct node *node,
			 struct outcome (*poll)(struct neighbours *, const struct node *))
{
	struct decision *decision = table_intern_address(&neighbours->decisions, &neighbours->arena,
							 node, sizeof(*decision));

	if (!decision->is_made)
		decision->choice = poll(neighbours, node).choice;
	decision->is_made = true;
	return decision->choice;
}

void neighbours_free(struct neighbours *neighbours)
{
	free(neighbours->parents);
	free(neighbours->precedents);
	free(neighbours->questions.at);
	arena_free(&neighbours->arena);
}
