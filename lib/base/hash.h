/* A fast 64-bit hash, the same on every machine. Stored rows depend on it: it must never change. */
#ifndef CONFTSV_BASE_HASH_H
#define CONFTSV_BASE_HASH_H

#include "base/str.h"

static inline uint64_t hash_number(uint64_t state, uint64_t number)
{
	state = (state ^ number) * 0x9e3779b97f4a7c15ULL;
	return state ^ (state >> 29);
}

/* Spreads every bit over all the others. Call it before taking a part of a hash. */
static inline uint64_t hash_finish(uint64_t state)
{
	state = (state ^ (state >> 32)) * 0xd6e8feb86659fd93ULL;
	return state ^ (state >> 32);
}

/* Up to eight bytes, as a little-endian number. */
static inline uint64_t hash_load(const char *from, size_t count)
{
	uint64_t word = 0;

	memcpy(&word, from, count);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	word = __builtin_bswap64(word);
#endif
	return word;
}

static inline uint64_t hash_short(struct str text)
{
	if (text.len >= 4)
		return hash_load(text.ptr, 4) << 32 | hash_load(text.ptr + text.len - 4, 4);
	if (text.len == 0)
		return 0;
	return hash_load(text.ptr, 1) << 16 | hash_load(text.ptr + text.len / 2, 1) << 8 |
	       hash_load(text.ptr + text.len - 1, 1);
}

/* Two lanes keep the multiplier busy. The last words overlap those before them. */
static inline __attribute__((always_inline)) uint64_t hash_text(uint64_t state, struct str text)
{
	uint64_t other = 0x243f6a8885a308d3ULL;

	state = hash_number(state, text.len + 1);
	if (text.len <= 8)
		return hash_number(state, hash_short(text));
	for (size_t at = 0; at + 16 < text.len; at += 16) {
		state = hash_number(state, hash_load(text.ptr + at, 8));
		other = hash_number(other, hash_load(text.ptr + at + 8, 8));
	}
	state = hash_number(state, hash_load(text.ptr + (text.len < 16 ? 0 : text.len - 16), 8));
	other = hash_number(other, hash_load(text.ptr + text.len - 8, 8));
	return hash_number(hash_finish(state), other);
}

#endif
