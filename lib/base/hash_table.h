/*
 * A hash table with text keys. It holds pointers to its entries, which hold their own keys, and it
 * takes its memory from an arena. All zero is an empty table of entries that start with their key,
 * a struct str. For other entries, such as nodes, set `key_of`.
 */
#ifndef CONFTSV_BASE_HASH_TABLE_H
#define CONFTSV_BASE_HASH_TABLE_H

#include "base/arena.h"

struct table {
	void **entries;
	uint32_t *hashes; /* 0 marks a free slot */
	size_t count, capacity;
	struct str (*key_of)(const void *entry); /* NULL: the key is the first member */
};

/* A variable without padding, such as a pointer or a hash, as a key. */
#define STR_OF_BYTES(variable) ((struct str){(const char *)&(variable), sizeof(variable)})

/* Makes room for `count` entries in all, which saves growing step by step. */
void table_reserve(struct table *table, struct arena *arena, size_t count);

/* The entry with this key, or NULL. */
void *table_find(const struct table *table, struct str key);

/* Adds the entry and returns NULL, or returns the one that already has its key. */
void *table_add(struct table *table, struct arena *arena, void *entry);

/* Finds the entry, or adds a zeroed one of `size` bytes that starts with a copy of the key. */
void *table_intern(struct table *table, struct arena *arena, struct str key, size_t size);

/* For a table that is a set of texts: adds a copy of the key, and returns whether it was new. */
bool table_add_key(struct table *table, struct arena *arena, struct str key);

/* These two take an object's address for the key, to keep notes about the object. */
static inline void *table_find_address(const struct table *table, const void *object)
{
	return table_find(table, STR_OF_BYTES(object));
}

static inline void *table_intern_address(struct table *table, struct arena *arena,
					 const void *object, size_t size)
{
	return table_intern(table, arena, STR_OF_BYTES(object), size);
}

#endif
