#include "base/hash_table.h"

#include "base/hash.h"

static uint32_t hash(struct str key)
{
	return (uint32_t)hash_finish(hash_text(0, key)) | 1U << 31;
}

static struct str key_of(const struct table *table, const void *entry)
{
	return table->key_of ? table->key_of(entry) : *(const struct str *)entry;
}

/* The slot that holds the key, or the free one where it belongs. */
static size_t probe(const struct table *table, struct str key, uint32_t code)
{
	size_t mask = table->capacity - 1;
	size_t slot = code & mask;

	while (table->hashes[slot] && (table->hashes[slot] != code ||
				       !str_equal(key_of(table, table->entries[slot]), key)))
		slot = (slot + 1) & mask;
	return slot;
}

static void place(struct table *table, void *entry, uint32_t code)
{
	size_t mask = table->capacity - 1;
	size_t slot = code & mask;

	while (table->hashes[slot])
		slot = (slot + 1) & mask;
	table->hashes[slot] = code;
	table->entries[slot] = entry;
}

static bool has_room(size_t capacity, size_t count)
{
	return count <= capacity / 4 * 3;
}

void table_reserve(struct table *table, struct arena *arena, size_t count)
{
	struct table old = *table;

	if (has_room(table->capacity, count))
		return;
	for (table->capacity = 16; !has_room(table->capacity, count);)
		table->capacity *= 2;
	table->entries = arena_alloc(arena, table->capacity * sizeof(void *));
	table->hashes = arena_zeroed(arena, table->capacity * sizeof(uint32_t));
	for (size_t slot = 0; slot < old.capacity; slot++)
		if (old.hashes[slot])
			place(table, old.entries[slot], old.hashes[slot]);
}

void *table_find(const struct table *table, struct str key)
{
	size_t slot;

	if (table->count == 0)
		return NULL;
	slot = probe(table, key, hash(key));
	return table->hashes[slot] ? table->entries[slot] : NULL;
}

void *table_add(struct table *table, struct arena *arena, void *entry)
{
	struct str key = key_of(table, entry);
	uint32_t code = hash(key);
	size_t slot;

	table_reserve(table, arena, table->count + 1);
	slot = probe(table, key, code);
	if (table->hashes[slot])
		return table->entries[slot];
	table->hashes[slot] = code;
	table->entries[slot] = entry;
	table->count++;
	return NULL;
}

void *table_intern(struct table *table, struct arena *arena, struct str key, size_t size)
{
	struct str *entry = table_find(table, key);

	if (!entry) {
		entry = arena_zeroed(arena, size);
		*entry = arena_copy(arena, key);
		table_add(table, arena, entry);
	}
	return entry;
}

bool table_add_key(struct table *table, struct arena *arena, struct str key)
{
	size_t known = table->count;

	table_intern(table, arena, key, sizeof(struct str));
	return table->count > known;
}
