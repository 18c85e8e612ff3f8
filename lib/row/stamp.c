#include "row/stamp.h"

#include "row/path.h"

uint64_t stamp_hash_path(struct str path)
{
	struct str parent = path_parent(path);

	return stamp_hash_child(stamp_hash_parent(parent), str_skip(path, parent.len));
}

/* The factors share no divisor with STAMP_COUNT / 2, so that nearby counts never collide. */
uint32_t stamp_context_of_stream(size_t documents)
{
	return (uint32_t)((uint64_t)documents * 309017 * 2 % STAMP_COUNT);
}

uint32_t stamp_context_of_items(uint32_t context, size_t depth, size_t length)
{
	uint64_t factor = stamp_even_part(hash_finish(hash_number(1, depth + 2))) * 5 + 3;

	return (uint32_t)((context + ((uint64_t)length + 1) * factor * 2) % STAMP_COUNT);
}

uint32_t stamp_context_in(const struct row *row)
{
	return (row->stamp + STAMP_COUNT - stamp_of_row(row, 0)) % STAMP_COUNT;
}

uint32_t stamp_of_missing(struct str missing, uint32_t context)
{
	return stamp_add(hash_finish(hash_number(stamp_hash_path(missing), UINT8_MAX)), false,
			 context);
}
