/*
 * The arguments' names as a trie of path segments, so that one walk over a config meets them all.
 */
#ifndef CONFTSV_SPEC_NAME_TRIE_H
#define CONFTSV_SPEC_NAME_TRIE_H

#include "spec/param.h"

typedef VEC(struct name_level *) level_list;

/* One step of a name. All zero is the root of a spec without arguments. */
struct name_level {
	struct str key; /* a path segment without its mark, or a glob; first, for struct table */
	uint32_t rank;  /* that of the first argument at or below it, which orders the output */
	VEC(const struct param *) params; /* whose names end here */
	const struct node *fallback;      /* the first default among them */
	unsigned declared_kinds;          /* of all of them */

	struct table by_key;
	level_list literals, wildcards;
	level_list needed; /* the literals that are required or have a default, or lead to such */
	bool is_needed, leads_to_default;
	bool wants_mapping; /* one of the literals is no index */
};

void name_trie_add(struct name_level *root, struct arena *arena, const struct param *param,
		   uint32_t rank);

static inline bool level_has_children(const struct name_level *level)
{
	return level->by_key.count > 0;
}

/*
 * The levels that reach one node: several, if wildcards overlap. They are a part of a stack, which
 * a walk shares among its nodes.
 */
struct level_reach {
	level_list *stack;
	size_t start, end;
};

/* Empties the stack. */
struct level_reach reach_of_root(level_list *stack, struct name_level *root);

/* That of a child. It lasts until the next call with the same parent. */
struct level_reach reach_of_child(struct level_reach parent, struct str segment);

// NOLINTBEGIN(bugprone-macro-parentheses): `level` is a name that the loop declares.
#define FOR_LEVELS(level, reach) \
	for (size_t level##_at = (reach).start; level##_at < (reach).end; level##_at++) \
		for (struct name_level *level = (reach).stack->at[level##_at]; level; level = NULL)
// NOLINTEND(bugprone-macro-parentheses)

void name_trie_free(struct name_level *root);

#endif
