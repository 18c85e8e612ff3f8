/* Sixteen bytes at a time, in the compiler's vector types: rows are too short for memchr to pay. */
#ifndef CONFTSV_BASE_SIMD_H
#define CONFTSV_BASE_SIMD_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/str.h"

/* Signed, so that "below a space" also finds every byte beyond ASCII. */
typedef signed char bytes __attribute__((vector_size(16)));

typedef unsigned char unsigned_bytes __attribute__((vector_size(16)));

static inline bytes bytes_load(const char *from)
{
	bytes loaded;

	memcpy(&loaded, from, sizeof(loaded));
	return loaded;
}

/* One bit for each byte for which a comparison held; the first byte's is the lowest. */
static inline unsigned bytes_mask(bytes comparison)
{
#ifdef __SSE2__
	return (unsigned)_mm_movemask_epi8((__m128i)comparison);
#else
	const unsigned_bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
	unsigned_bytes bits = (unsigned_bytes)comparison & weights;
	uint64_t halves[2];

	/* The multiplication adds a half's bytes up in its top byte. */
	memcpy(halves, &bits, sizeof(halves));
	return (unsigned)(halves[0] * 0x0101010101010101ULL >> 56 |
			  halves[1] * 0x0101010101010101ULL >> 56 << 8);
#endif
}

/* Whether a comparison held for any byte. */
static inline bool bytes_any(bytes comparison)
{
	return bytes_mask(comparison) != 0;
}

/* For how many bytes from the first on a comparison held. */
static inline size_t bytes_count_leading(bytes comparison)
{
	return (size_t)__builtin_ctz(~bytes_mask(comparison));
}

/* For text of sixteen bytes or more: the step at `at`, moved back if it would pass the end. */
static inline size_t bytes_step(struct str text, size_t at)
{
	return at + sizeof(bytes) <= text.len ? at : text.len - sizeof(bytes);
}

typedef uint32_t quarters __attribute__((vector_size(16)));

/* The bytes are joined in a word first: setting a vector's bytes one by one goes through memory. */
static inline bytes bytes_copy_tiny(char *out, struct str text)
{
	size_t places[] = {0, 0, text.len / 2, text.len - 1};
	uint32_t word = 0;

#pragma GCC unroll 4
	for (size_t i = 0; i < 4; i++) {
		char byte = text.ptr[places[i]];

		out[places[i]] = byte;
		word = word << 8 | (unsigned char)byte;
	}
	return (bytes)(quarters){word, word, word, word};
}

/*
 * Copies text of 1 to 16 bytes in pieces that overlap, and returns all its bytes, some twice.
 * gcc -O2 does not unroll these two loops by itself, and json2tsv then does 3% more work.
 */
static inline bytes bytes_copy_short(char *out, struct str text)
{
	size_t middle = text.len < 8 ? 0 : 4;
	size_t places[] = {0, middle, text.len - 4 - middle, text.len - 4};
	uint32_t pieces[4];

	if (text.len < 4)
		return bytes_copy_tiny(out, text);
#pragma GCC unroll 4
	for (size_t i = 0; i < 4; i++) {
		memcpy(&pieces[i], text.ptr + places[i], 4);
		memcpy(out + places[i], &pieces[i], 4);
	}
	return (bytes)(quarters){pieces[0], pieces[1], pieces[2], pieces[3]};
}

/* Copies the text, and says whether `test` found any of its bytes special. */
static inline __attribute__((always_inline)) bool bytes_copy_testing(char *out, struct str text,
								     bytes (*test)(bytes))
{
	bytes special = {0};

	if (text.len <= sizeof(bytes))
		return text.len && bytes_any(test(bytes_copy_short(out, text)));
	for (size_t at = 0; at < text.len; at += sizeof(bytes)) {
		bytes step = bytes_load(text.ptr + bytes_step(text, at));

		special |= test(step);
		memcpy(out + bytes_step(text, at), &step, sizeof(step));
	}
	return bytes_any(special);
}

#endif
