/*
 * What tells a collection in a sequence, or a document in a stream, from its siblings. This is the
 * identity in a stamp (row/stamp.h), so stored rows depend on it.
 *
 * An item is known by its name; by its metadata/name, with its kind and namespace; by its id; or
 * else by its first scalar. One that holds only collections is known as the first of those is. If
 * that leaves an item like the one before or after it, everything in it counts, up to the first key
 * or value that differs. A scalar item needs no identity, as the content of its stamp shows it.
 */
#ifndef CONFTSV_MODEL_ITEM_IDENTITY_H
#define CONFTSV_MODEL_ITEM_IDENTITY_H

#include "model/source.h"

/* An item, and a hash of the fields that it is known by. */
struct labelled_item {
	uint32_t item;
	uint64_t label; /* 0 where there is no item */
};

/* Saves hashing each item three times on a walk along one sequence or stream. It starts as zero. */
struct identity_cache {
	struct labelled_item previous, next;
};

/* Call it for each item in turn. `outer` is the sequence's identity, which a scalar shares. */
uint32_t identity_of_item(const struct source *source, uint32_t sequence, uint32_t item,
			  uint32_t outer, struct identity_cache *cache);

/* 0 if the document is a scalar, or the file's only one. The walk may start at any. */
uint32_t identity_of_document(const struct source *source, size_t doc,
			      struct identity_cache *cache);

/* For the comment row of a scalar item, since the content of that stamp shows only the comment. */
uint32_t identity_of_scalar(struct str text, uint32_t outer);

/* Whether the value is, or holds, one of the fields that the item or document is known by. */
bool identity_depends_on(const struct source *source, uint32_t item, uint32_t value);

#endif
