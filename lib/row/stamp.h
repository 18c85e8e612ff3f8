/*
 * Stamps: what a file held at a row's path when the row was read. They let tsvpatch merge three
 * ways with nothing but the row and the file. Take this file and the row of its last value:
 *
 *	- {name: a, v: 1}
 *	- {name: b, v: 1}	f.yaml  0  2:yXwJkYbWbW  /1/v  int  1
 *
 * The first six letters are the stamp's content, a sum of two numbers modulo a million:
 *
 *	a hash of the row:  "/1/v", int, "1"
 *	+ its context:      the file has 1 document, and the sequence on the path has 2 items
 *
 * The last four are its identity, a hash of what tells each item on the path from its siblings,
 * here "name: b" (model/item_identity.h). A row that lies in no item has no identity, and nor do
 * the rows of version 0.2.
 *
 * A user changes the value to 2, and gives the row to tsvpatch, which stamps the file's /1/v anew.
 * If the two stamps are equal, the edit is made. If only the identity differs, another item has
 * taken the place of b. If the content differs, the file has changed there, and stamping the row
 * itself shows whether it was edited too, which is a conflict, or is merely old.
 *
 * A filter that adds /1/w has no row to take a stamp from. It subtracts the hash of a row in the
 * same item from that row's content, which leaves the context, adds a hash of the missing path,
 * and copies the identity (model/tree_stamps.h).
 *
 * Stored rows depend on all these numbers, so none of them may change.
 */
#ifndef CONFTSV_ROW_STAMP_H
#define CONFTSV_ROW_STAMP_H

#include "base/hash.h"

/* A stamp is 0 for none, or a content from 1 to STAMP_COUNT with an identity in the bits above. */
enum { STAMP_COUNT = 1000000, STAMP_CONTENT_BITS = 20, STAMP_LAST_IDENTITY = 4095 };

static inline uint32_t stamp_content(uint32_t stamp)
{
	return stamp & ((1U << STAMP_CONTENT_BITS) - 1);
}

/* It stays in its bits, so that `content | identity` is a stamp. 0 is none. */
static inline uint32_t stamp_identity(uint32_t stamp)
{
	return stamp - stamp_content(stamp);
}

/* The identity of an item with this hash, within items whose identity is `outer`. */
static inline uint32_t stamp_identity_within(uint32_t outer, uint64_t hash)
{
	uint64_t bits = hash_finish(hash_number(hash, outer)) >> 32;

	return ((uint32_t)(bits * STAMP_LAST_IDENTITY >> 32) + 1) << STAMP_CONTENT_BITS;
}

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

/* Hashes and contexts are made even, which leaves the lowest bit to say that a value was empty. */
static inline uint32_t stamp_even_part(uint64_t hash)
{
	return (uint32_t)((hash >> 32) * (STAMP_COUNT / 2) >> 32) * 2;
}

static inline bool stamp_shows_empty(uint32_t stamp)
{
	return stamp % 2 == 0;
}

/* This and stamp_of_missing give a content, without an identity. */
static inline uint32_t stamp_add(uint64_t hash, bool is_empty, uint32_t context)
{
	return (stamp_even_part(hash) + is_empty + context) % STAMP_COUNT + 1;
}

/* For rows that add something. `missing` is their path up to the first segment that is new. */
uint32_t stamp_of_missing(struct str missing, uint32_t context);

/* The context of a document's root, and that of the items of a sequence `depth` segments down. */
uint32_t stamp_context_of_stream(size_t documents);
uint32_t stamp_context_of_items(uint32_t context, size_t depth, size_t length);

/* Writes a colon and the letters, at most STAMP_ROOM bytes, and returns their end. */
enum { STAMP_ROOM = sizeof(":bBbBbBbBbB") - 1 };
char *stamp_put(char *out, uint32_t stamp);

/* Takes a colon and a stamp off the end of the text. Returns 0 if it does not end in those. */
uint32_t stamp_cut(struct str *text);

#endif
