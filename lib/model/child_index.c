#include "model/child_index.h"

#include "base/hash_table.h"

/*
 * Children are mostly looked up in their order, or are new and sort after all others. Neither case
 * needs the table, so it is filled only when a search does.
 */
struct node_index {
	struct arena *arena;
	struct table table;
	struct node *entered;   /* the last child that is in the table */
	struct node *found;     /* by the latest search */
	struct node *ascending; /* the keys rise up to this child */
	bool is_complete;
};

static struct str key_of(const void *child)
{
	return node_key(child);
}

struct node_index *index_new(struct arena *arena)
{
	struct node_index *index = ARENA_NEW(arena, struct node_index);

	index->arena = arena;
	index->table.key_of = key_of;
	return index;
}

static void enter_all(const struct node_extra *extra)
{
	struct node_index *index = extra->index;
	struct node *child = index->entered ? node_next(index->entered) : extra->first;

	table_reserve(&index->table, index->arena, extra->count);
	for (; child; child = node_next(child))
		table_add(&index->table, index->arena, child);
	index->entered = extra->last;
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
		return table_find(&index->table, segment);
	child = search_nearby(extra, segment);
	if (!child && !is_past_all(extra, segment)) {
		enter_all(extra);
		child = table_find(&index->table, segment);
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
