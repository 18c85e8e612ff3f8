/* Which pairs of neighbouring bytes a text has, as a small Bloom filter. All zero is none. */
#ifndef CONFTSV_REGEX_BIGRAM_FILTER_H
#define CONFTSV_REGEX_BIGRAM_FILTER_H

#include "base/simd.h"

struct bigram_filter {
	uint64_t bits[4];
};

static inline uint32_t bigram_bit(char first, char second)
{
	return ((unsigned char)first * 256U + (unsigned char)second) * 0x9e3779b1U >> 24;
}

static inline void bigram_filter_add(struct bigram_filter *pairs, char first, char second)
{
	uint32_t bit = bigram_bit(first, second);

	pairs->bits[bit / 64] |= 1ULL << bit % 64;
}

/* Through a byte for each bit, as setting bits one by one would wait on memory at each. */
static inline struct bigram_filter bigram_filter_of(struct str text)
{
	struct bigram_filter pairs = {{0}};
	char is_set[256] = {0};

	for (size_t i = 1; i < text.len; i++)
		is_set[bigram_bit(text.ptr[i - 1], text.ptr[i])] = -1;
	for (size_t bit = 0; bit < sizeof(is_set); bit += sizeof(bytes))
		pairs.bits[bit / 64] |= (uint64_t)bytes_mask(bytes_load(is_set + bit)) << bit % 64;
	return pairs;
}

/* False is certain; true may be chance. */
static inline bool bigram_filter_include(const struct bigram_filter *pairs,
					 const struct bigram_filter *part)
{
	const char *has = (const char *)pairs->bits;
	const char *needs = (const char *)part->bits;
	bytes missing = (bytes_load(needs) & ~bytes_load(has)) |
			(bytes_load(needs + sizeof(bytes)) & ~bytes_load(has + sizeof(bytes)));

	return !bytes_any(missing != 0);
}

#endif
