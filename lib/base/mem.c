#include "base/mem.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_BLOCK = 4 << 20 };

static void (*exhaustion_handler)(void) = abort;

void mem_on_exhaustion(void (*handler)(void))
{
	exhaustion_handler = handler;
}

void mem_exhausted(void)
{
	exhaustion_handler();
	abort();
}

void *mem_zeroed(size_t count, size_t size)
{
	void *block = calloc(count ? count : 1, size);

	if (!block)
		mem_exhausted();
	return block;
}

void mem_advise_huge_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
	size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);

	/* It covers the first page too: a mapping split in two cannot be resized in place. */
	madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
#else
	(void)block;
	(void)size;
#endif
}

void *mem_resize(void *block, size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes) ||
	    !(block = realloc(block, bytes ? bytes : 1)))
		mem_exhausted();
	if (bytes >= LARGE_BLOCK)
		mem_advise_huge_pages(block, bytes);
	return block;
}

void *mem_grow(void *block, size_t *capacity, size_t size)
{
	*capacity = *capacity ? *capacity * 2 : 16;
	return mem_resize(block, *capacity, size);
}

void *mem_reserve(void *block, size_t *capacity, size_t wanted, size_t size)
{
	if (wanted <= *capacity)
		return block;
	*capacity = wanted > *capacity * 2 ? wanted : *capacity * 2;
	return mem_resize(block, *capacity, size);
}
