/*
 * Stamps: what stood at a row's place when the row was read, as one of a million numbers.
 *
 * A stamp is the sum of two hashes. One is of the row's path, type and value. The other, its
 * context, is of the number of documents and of the length of each sequence on the path. Because
 * it is a sum, a filter can take the context out of a row and give it to a row of its own.
 * Stored rows depend on all of this, so none of it may change.
 */
#ifndef CONFTSV_ROW_STAMP_H
#define CONFTSV_ROW_STAMP_H

#include "base/hash.h"
#include "row/letters.h"
#include "row/row.h"

/* A path is hashed in two steps, so that siblings share the first. The root's parent is empty. */
static inline uint64_t stamp_hash_parent(struct str parent)
{
	return hash_text(0, parent);
}

static inline uint64_t stamp_hash_child(uint64_t parent_hash, struct str slash_and_segment)
{
	return hash_text(parent_hash, slash_and_segment);
}

uint64_t stamp_hash_path(struct str path);

/* Of all that a row says about its place. */
static inline uint64_t stamp_hash_row(uint64_t path_hash, const struct row *row)
{
	uint64_t state = hash_number(path_hash, row->type);

	if (row->tag.len)
		state = hash_text(state, row->tag);
	return hash_finish(hash_text(state, row->value));
}

/* Contexts are even, which leaves the lowest bit to say that the value was empty. */
static inline uint32_t stamp_even_part(uint64_t hash)
{
	return (uint32_t)((hash >> 32) * (STAMP_COUNT / 2) >> 32) * 2;
}

static inline uint32_t stamp_add(uint64_t hash, bool is_empty, uint32_t context)
{
	return (stamp_even_part(hash) + is_empty + context) % STAMP_COUNT + 1;
}

static inline uint32_t stamp_of_row(const struct row *row, uint32_t context)
{
	return stamp_add(stamp_hash_row(stamp_hash_path(row->path), row), row->value.len == 0,
			 context);
}

/* The context of a document's root, and that of the items of a sequence `depth` segments down. */
uint32_t stamp_context_of_stream(size_t documents);
uint32_t stamp_context_of_items(uint32_t context, size_t depth, size_t length);

/* The context of a stamped row. If the row has been edited, the result is an arbitrary number. */
uint32_t stamp_context_in(const struct row *row);

/* For rows that add something at or below `missing`, the first part of their path that is not
 * there. */
uint32_t stamp_of_missing(struct str missing, uint32_t context);

#endif
