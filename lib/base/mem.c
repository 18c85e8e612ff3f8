#include "base/mem.h"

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

void *mem_resize(void *block, size_t count, size_t size)
{
	block = reallocarray(block, count ? count : 1, size);
	if (!block)
		mem_exhausted();
	return block;
}

void *mem_grow(void *block, size_t *capacity, size_t size)
{
	*capacity = *capacity ? *capacity * 2 : 16;
	return mem_resize(block, *capacity, size);
}
