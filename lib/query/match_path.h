/* Matching a selector against a row's path, without the document. No test passes here. */
#ifndef CONFTSV_QUERY_MATCH_PATH_H
#define CONFTSV_QUERY_MATCH_PATH_H

#include "base/hash_table.h"
#include "query/selector.h"

/* A star matches anything. A key matches with or without its mark. */
bool match_glob(struct str glob, struct str segment);

/* The same for a step that is a key or a glob. */
bool match_segment(const struct selector_step *step, struct str segment);

/*
 * Which mappings of one document are known to have a key that is a step's `literal`. The step then
 * matches none of their other keys. All zero is empty; free the arena at the end.
 */
struct literal_keys {
	struct table parents;
	struct arena arena;
};

/* Looks for the literal, which must outlive `known`, among the path's segments. */
void literal_keys_note(struct literal_keys *known, struct str literal, struct str path);
void literal_keys_clear(struct literal_keys *known);

/* Whether the path is at or below a match of one of the selectors. */
bool match_path(const selector_list *selectors, struct str path);

/* The same for one selector's steps from `first` on, and the path from `offset` on.
 * `known` may be NULL. */
bool match_path_from(const struct selector *selector, size_t first, struct str path, size_t offset,
		     const struct literal_keys *known);

#endif
