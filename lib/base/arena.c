#include "base/arena.h"

#include "base/mem.h"

enum { FIRST_BLOCK = 4096, HUGE_PAGE = 2 << 20 };

struct arena_block {
	struct arena_block *older;
	size_t size;
	char bytes[];
};

/* AddressSanitizer sees an overrun only if each allocation has a block of its own. */
#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_BLOCK = sizeof(struct arena_block) };
#else
enum { LARGEST_BLOCK = 8 * HUGE_PAGE };
#endif

static void use_block(struct arena *arena, struct arena_block *block)
{
	arena->blocks = block;
	arena->next = block->bytes;
	arena->left = block->size;
}

static struct arena_block *new_block(size_t size)
{
	void *block = NULL;

	if (size < HUGE_PAGE)
		return mem_resize(NULL, size, 1);
	if (posix_memalign(&block, HUGE_PAGE, size) != 0)
		mem_exhausted();
	mem_advise_huge_pages(block, size);
	return block;
}

void arena_refill(struct arena *arena, size_t size)
{
	size_t usual = arena->blocks ? (arena->blocks->size + sizeof(struct arena_block)) * 2
				     : FIRST_BLOCK;
	struct arena_block *block;

	if (usual > LARGEST_BLOCK)
		usual = LARGEST_BLOCK;
	if (size < usual - sizeof(*block))
		size = usual - sizeof(*block);
	block = new_block(sizeof(*block) + size);
	block->older = arena->blocks;
	block->size = size;
	use_block(arena, block);
}

struct str arena_copy(struct arena *arena, struct str text)
{
	char *copy;

	if (text.len == 0)
		return STR_NONE;
	copy = arena_alloc(arena, text.len + 1);
	memcpy(copy, text.ptr, text.len);
	copy[text.len] = '\0';
	return (struct str){copy, text.len};
}

struct str arena_take(struct arena *arena, struct buf *buf)
{
	struct str copy = arena_copy(arena, buf_str(buf));

	buf_free(buf);
	return copy;
}

static void free_blocks(struct arena_block *block)
{
	while (block) {
		struct arena_block *older = block->older;

		free(block);
		block = older;
	}
}

void arena_reset(struct arena *arena)
{
	if (!arena->blocks)
		return;
	free_blocks(arena->blocks->older);
	arena->blocks->older = NULL;
	use_block(arena, arena->blocks);
}

/* The newest block is kept, so that work which needs a new one each time asks for it only once. */
void arena_rewind(struct arena *arena, const struct arena *earlier)
{
	struct arena_block *newest = arena->blocks;

	if (newest == earlier->blocks) {
		*arena = *earlier;
		return;
	}
	while (newest->older != earlier->blocks) {
		struct arena_block *block = newest->older;

		newest->older = block->older;
		free(block);
	}
	use_block(arena, newest);
}

void arena_free(struct arena *arena)
{
	free_blocks(arena->blocks);
	*arena = (struct arena){0};
}
