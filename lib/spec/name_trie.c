#include "spec/name_trie.h"

#include "query/match_path.h"
#include "row/path.h"

static struct name_level *ensure_child(struct name_level *parent, struct arena *arena,
				       struct str key, uint32_t rank)
{
	struct name_level *child = table_intern(&parent->by_key, arena, key, sizeof(*child));

	if (child->rank)
		return child;
	child->rank = rank;
	if (str_has(key, '*')) {
		VEC_PUSH(parent->wildcards, child);
	} else {
		VEC_PUSH(parent->literals, child);
		parent->wants_mapping |= !segment_is_index(key);
	}
	return child;
}

void name_trie_add(struct name_level *root, struct arena *arena, const struct param *param,
		   uint32_t rank)
{
	struct name_level *level = root;
	struct str rest = param->path;
	struct str key;

	for (struct str from_here = rest; path_next(&rest, &key); from_here = rest) {
		struct name_level *child = ensure_child(level, arena, key, rank);

		/*
		 * A wildcard may match no key, so only the steps after the last one can be missing.
		 */
		if ((param->required || param->fallback) && !str_has(from_here, '*')) {
			if (!child->is_needed)
				VEC_PUSH(level->needed, child);
			child->is_needed = true;
			child->leads_to_default |= param->fallback != NULL;
		}
		level = child;
	}
	VEC_PUSH(level->params, param);
	level->fallback = level->fallback ? level->fallback : param->fallback;
	level->declared_kinds |= param->kinds;
}

struct level_reach reach_of_root(level_list *stack, struct name_level *root)
{
	stack->count = 0;
	VEC_PUSH(*stack, root);
	return (struct level_reach){stack, 0, 1};
}

struct level_reach reach_of_child(struct level_reach parent, struct str segment)
{
	level_list *stack = parent.stack;

	stack->count = parent.end;
	FOR_LEVELS (level, parent) {
		struct name_level *literal =
			str_has(segment, '*')
				? NULL
				: table_find(&level->by_key, segment_unmarked(segment));

		if (literal)
			VEC_PUSH(*stack, literal);
		for (size_t i = 0; i < level->wildcards.count; i++)
			if (match_glob(level->wildcards.at[i]->key, segment))
				VEC_PUSH(*stack, level->wildcards.at[i]);
	}
	return (struct level_reach){stack, parent.end, stack->count};
}

static void free_all(level_list *levels)
{
	for (size_t i = 0; i < levels->count; i++)
		name_trie_free(levels->at[i]);
	free(levels->at);
}

void name_trie_free(struct name_level *root)
{
	free_all(&root->literals);
	free_all(&root->wildcards);
	free(root->needed.at);
	free(root->params.at);
}
