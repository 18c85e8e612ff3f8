/* Which pairs of neighbouring bytes a text has, as a small Bloom filter. All zero is none. */
#ifndef CONFTSV_REGEX_PAIRS_H
#define CONFTSV_REGEX_PAIRS_H

#include "base/str.h"

struct pairs {
	uint64_t bits[4];
};

static inline void pairs_add(struct pairs *pairs, char first, char second)
{
	uint32_t bit = ((unsigned char)first * 256U + (unsigned char)second) * 0x9e3779b1U >> 24;

	pairs->bits[bit / 64] |= 1ULL << bit % 64;
}

static inline struct pairs pairs_of(struct str text)
{
	struct pairs pairs = {{0}};

	for (size_t i = 1; i < text.len; i++)
		pairs_add(&pairs, text.ptr[i - 1], text.ptr[i]);
	return pairs;
}

/* False is certain; true may be chance. */
static inline bool pairs_include(const struct pairs *pairs, const struct pairs *part)
{
	uint64_t missing = 0;

	for (size_t i = 0; i < 4; i++)
		missing |= part->bits[i] & ~pairs->bits[i];
	return missing == 0;
}

#endif
