#include "model/child_index.h"

#include "base/hash.h"

/*
 * Children are mostly looked up in their order, or are new and sort after all others. Neither case
 * needs the table, so it is filled only when a search does.
 */
struct node_index {
	struct arena *arena;
	uint32_t *hashes; /* 0 marks a free slot */
	struct node **nodes;
	size_t capacity;
	struct node *entered;   /* the last child that is in the table */
	struct node *found;     /* by the latest search */
	struct node *ascending; /* the keys rise up to this child */
	bool is_complete;
};

/* Memory is slow to answer, so this many slots are asked for before the first is used. */
enum { LOOK_AHEAD = 16 };

struct node_index *index_new(struct arena *arena)
{
	struct node_index *index = ARENA_NEW(arena, struct node_index);

	index->arena = arena;
	return index;
}

static uint32_t hash_of(struct str key)
{
	return (uint32_t)hash_finish(hash_text(0, key)) | 1U << 31;
}

static void place(struct node_index *index, struct node *child, uint32_t hash)
{
	size_t slot = hash & (index->capacity - 1);

	while (index->hashes[slot])
		slot = (slot + 1) & (index->capacity - 1);
	index->hashes[slot] = hash;
	index->nodes[slot] = child;
}

/* A larger table is filled from the list again, which keeps the first of equal keys in front. */
static void make_room(struct node_index *index, size_t count)
{
	if (count <= index->capacity / 4 * 3)
		return;
	for (index->capacity = 32; count > index->capacity / 2;)
		index->capacity *= 2;
	index->hashes = arena_zeroed(index->arena, index->capacity * sizeof(uint32_t));
	index->nodes = arena_alloc(index->arena, index->capacity * sizeof(struct node *));
	index->entered = NULL;
}

static void enter_all(const struct node_extra *extra)
{
	struct node_index *index = extra->index;
	struct node *next;

	make_room(index, extra->count);
	for (next = index->entered ? node_next(index->entered) : extra->first; next;) {
		struct node *batch = next;
		uint32_t hashes[LOOK_AHEAD];
		size_t count = 0;

		for (; next && count < LOOK_AHEAD; next = node_next(next), count++) {
			hashes[count] = hash_of(node_key(next));
			__builtin_prefetch(&index->hashes[hashes[count] & (index->capacity - 1)]);
			__builtin_prefetch(&index->nodes[hashes[count] & (index->capacity - 1)]);
		}
		for (size_t i = 0; i < count; i++, batch = node_next(batch))
			place(index, batch, hashes[i]);
	}
	index->entered = extra->last;
}

static struct node *search_table(const struct node_index *index, struct str segment)
{
	uint32_t hash = hash_of(segment);

	for (size_t slot = hash & (index->capacity - 1); index->hashes[slot];
	     slot = (slot + 1) & (index->capacity - 1))
		if (index->hashes[slot] == hash && str_equal(node_key(index->nodes[slot]), segment))
			return index->nodes[slot];
	return NULL;
}

/* Shorter first, which is the order of indexes and of keys that end in a running number. */
static bool sorts_before(struct str a, struct str b)
{
	return a.len == b.len ? str_compare(a, b) < 0 : a.len < b.len;
}

static bool is_past_all(const struct node_extra *extra, struct str segment)
{
	struct node *at = extra->index->ascending ? extra->index->ascending : extra->first;

	while (node_next(at) && sorts_before(node_key(at), node_key(node_next(at))))
		at = node_next(at);
	extra->index->ascending = at;
	return at == extra->last && sorts_before(node_key(at), segment);
}

static struct node *search_nearby(const struct node_extra *extra, struct str segment)
{
	struct node *found = extra->index->found;
	struct node *following = found ? node_next(found) : extra->first;

	if (str_equal(node_key(extra->last), segment))
		return extra->last;
	if (found && str_equal(node_key(found), segment))
		return found;
	return following && str_equal(node_key(following), segment) ? following : NULL;
}

struct node *index_find(const struct node *parent, struct str segment)
{
	const struct node_extra *extra = parent->extra;
	struct node_index *index = extra->index;
	struct node *child;

	if (index->is_complete && index->entered == extra->last)
		return search_table(index, segment);
	child = search_nearby(extra, segment);
	if (!child && !is_past_all(extra, segment)) {
		enter_all(extra);
		child = search_table(index, segment);
	}
	if (child)
		index->found = child;
	return child;
}

void index_complete(const struct node *parent)
{
	enter_all(parent->extra);
	parent->extra->index->is_complete = true;
}
