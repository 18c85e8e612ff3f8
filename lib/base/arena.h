/* Many small allocations that never move and are released together. All zero is empty. */
#ifndef CONFTSV_BASE_ARENA_H
#define CONFTSV_BASE_ARENA_H

#include "base/buf.h"

struct arena {
	struct arena_block *blocks;
	char *next;
	size_t left;
};

#define ARENA_NEW(arena, type) ((type *)arena_zeroed(arena, sizeof(type)))

void arena_refill(struct arena *arena, size_t size);

/* Aligned for pointers, 64-bit integers and doubles. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
	char *block;

	size = (size + 7) & ~(size_t)7;
	if (!arena->next || size > arena->left)
		arena_refill(arena, size);
	block = arena->next;
	arena->next += size;
	arena->left -= size;
	return block;
}

/* Not aligned, and so with no byte wasted: it is taken from the block's other end. */
static inline char *arena_bytes(struct arena *arena, size_t size)
{
	if (!arena->next || size > arena->left)
		arena_refill(arena, size);
	arena->left -= size;
	return arena->next + arena->left;
}

static inline void *arena_zeroed(struct arena *arena, size_t size)
{
	return memset(arena_alloc(arena, size), 0, size);
}

/* The copy is followed by a NUL, so that it can name a file. */
struct str arena_copy(struct arena *arena, struct str text);

/* The same for the contents of a buffer, which is then freed. */
struct str arena_take(struct arena *arena, struct buf *buf);

/* Releases every allocation and keeps one block for reuse. */
void arena_reset(struct arena *arena);

/* Releases what has been allocated since `earlier` was copied from the arena. */
void arena_rewind(struct arena *arena, const struct arena *earlier);

void arena_free(struct arena *arena);

#endif
