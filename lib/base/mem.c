#include "base/mem.h"

#include "base/diag.h"

void *mem_zeroed(size_t count, size_t size)
{
	void *block = calloc(count ? count : 1, size);

	if (!block)
		diag_out_of_memory();
	return block;
}

void *mem_resize(void *block, size_t count, size_t size)
{
	block = reallocarray(block, count ? count : 1, size);
	if (!block)
		diag_out_of_memory();
	return block;
}

void *mem_grow(void *block, size_t *capacity, size_t size)
{
	*capacity = *capacity ? *capacity * 2 : 16;
	return mem_resize(block, *capacity, size);
}
