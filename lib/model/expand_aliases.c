#include "model/expand_aliases.h"

#include "base/hash_table.h"
#include "row/path.h"

void expand_merge(const struct source *source, uint32_t value, merge_visitor *visit, void *context)
{
	uint32_t named = source_resolve(source, value);

	if (source->items.at[value - 1].flags & ITEM_OVERRIDDEN)
		return;
	if (source->items.at[named].type == TYPE_MAP) {
		visit(context, named, named != value);
		return;
	}
	for (uint32_t at = named + 1; at < source_next(source, named); at = source_next(source, at))
		visit(context, source_resolve(source, at),
		      named != value || source_resolve(source, at) != at);
}

/* The expansion of one mapping that has merge keys. */
struct merging {
	const struct source *source;
	child_visitor *visit;
	void *context;
	bool borrowed;
	struct arena arena;
	struct table winners;
};

struct winner {
	struct str key;
	uint32_t item;
	bool visited;
};

/* A mapping's own keys override merged ones wherever they stand, so they are entered first. */
static void claim_keys(struct merging *merging, uint32_t mapping)
{
	const struct source *source = merging->source;
	uint32_t end = source_next(source, mapping);

	for (uint32_t key = mapping + 1; key < end; key = source_next(source, key + 1)) {
		struct winner *winner;

		if (source_is_merge_key(source, key) ||
		    table_find(&merging->winners, source_key(source, key)))
			continue;
		winner = ARENA_NEW(&merging->arena, struct winner);
		*winner = (struct winner){source_key(source, key), key, false};
		table_add(&merging->winners, &merging->arena, winner);
	}
}

static void visit_merged(void *context, uint32_t mapping, bool borrowed)
{
	struct merging *merging = context;
	const struct source *source = merging->source;
	uint32_t end = source_next(source, mapping);
	bool outer = merging->borrowed;

	merging->borrowed = outer || borrowed;
	claim_keys(merging, mapping);
	for (uint32_t key = mapping + 1; key < end; key = source_next(source, key + 1)) {
		struct winner *winner;

		if (source_is_merge_key(source, key)) {
			expand_merge(source, key + 1, visit_merged, merging);
			continue;
		}
		winner = table_find(&merging->winners, source_key(source, key));
		if (winner->item != key || winner->visited)
			continue;
		winner->visited = true;
		merging->visit(merging->context,
			       &(struct child){key, 0, key + 1, merging->borrowed});
	}
	merging->borrowed = outer;
}

void expand_children(const struct source *source, uint32_t collection, child_visitor *visit,
		     void *context)
{
	const struct item *item = &source->items.at[collection];
	uint32_t end = source_next(source, collection);
	bool keyed = item->type == TYPE_MAP;
	struct child child = {.key = NO_ITEM};

	if (item->flags & ITEM_MERGES) {
		struct merging merging = {.source = source, .visit = visit, .context = context};

		visit_merged(&merging, collection, false);
		arena_free(&merging.arena);
		return;
	}
	for (uint32_t at = collection + 1; at < end; at = source_next(source, child.value)) {
		if (keyed)
			child.key = at;
		child.value = at + keyed;
		visit(context, &child);
		child.position++;
	}
}

void expand_add_segment(struct buf *buf, const struct source *source, const struct child *child)
{
	struct str key;

	if (child->key == NO_ITEM) {
		buf_add_number(buf, child->position);
		return;
	}
	key = source_key(source, child->key);
	segment_encode(buf, str_skip(key, 1), key.ptr[0] == KEY_MARK_TYPED);
}
