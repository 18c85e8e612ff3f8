/* What a source's keys must be for its rows to be unambiguous. */
#ifndef CONFTSV_MODEL_DUPLICATE_KEYS_H
#define CONFTSV_MODEL_DUPLICATE_KEYS_H

#include "base/arena.h"
#include "model/source.h"

/* The first of a mapping's `total` keys to repeat an earlier one, or NO_ITEM. Resets `scratch`. */
uint32_t keys_find_duplicate(const struct source *source, uint32_t mapping, size_t total,
			     struct arena *scratch);

/*
 * A key that two of a mapping's merge keys bring with different values, and that the mapping does
 * not set itself; or NO_ITEM. `merge_key` gets the later of the two. Resets `scratch`.
 */
uint32_t keys_find_disagreement(const struct source *source, uint32_t mapping,
				struct arena *scratch, uint32_t *merge_key);

/* Whether a merge key may have this value: a mapping, or a sequence of mappings. */
bool keys_can_merge(const struct source *source, uint32_t value);

#endif
