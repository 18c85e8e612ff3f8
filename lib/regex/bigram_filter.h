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

static inline void bigram_filter_add(struct bigram_filter *filter, char first, char second)
{
	uint32_t bit = bigram_bit(first, second);

	filter->bits[bit / 64] |= 1ULL << bit % 64;
}

/* Marks bytes first and packs them afterwards, which is faster than setting one bit at a time. */
static inline struct bigram_filter bigram_filter_of(struct str text)
{
	struct bigram_filter filter = {{0}};
	char is_set[256] = {0};

	for (size_t i = 1; i < text.len; i++)
		is_set[bigram_bit(text.ptr[i - 1], text.ptr[i])] = -1;
	for (size_t bit = 0; bit < sizeof(is_set); bit += sizeof(bytes))
		filter.bits[bit / 64] |= (uint64_t)bytes_mask(bytes_load(is_set + bit)) << bit % 64;
	return filter;
}

/* Whether the filter has every bigram of `part`. False is certain; true may be a collision. */
static inline bool bigram_filter_includes(const struct bigram_filter *filter,
					  const struct bigram_filter *part)
{
	const char *has = (const char *)filter->bits;
	const char *needs = (const char *)part->bits;
	bytes missing = (bytes_load(needs) & ~bytes_load(has)) |
			(bytes_load(needs + sizeof(bytes)) & ~bytes_load(has + sizeof(bytes)));

	return !bytes_any(missing != 0);
}

#endif
