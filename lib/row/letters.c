#include "row/letters.h"

/* No digit, no vowel and no word: a grep or sed that aims at a value does not hit a stamp. */
static const char letters[2][11] = {"bhjkqvwxyz", "BHJKQVWXYZ"};

/* From a letter to its digit plus 1. */
static const uint8_t digits[2][256] = {
	{['b'] = 1,
	 ['h'] = 2,
	 ['j'] = 3,
	 ['k'] = 4,
	 ['q'] = 5,
	 ['v'] = 6,
	 ['w'] = 7,
	 ['x'] = 8,
	 ['y'] = 9,
	 ['z'] = 10},
	{['B'] = 1,
	 ['H'] = 2,
	 ['J'] = 3,
	 ['K'] = 4,
	 ['Q'] = 5,
	 ['V'] = 6,
	 ['W'] = 7,
	 ['X'] = 8,
	 ['Y'] = 9,
	 ['Z'] = 10},
};

char *stamp_put(char *out, uint32_t stamp)
{
	uint32_t rest = stamp - 1;

	*out = ':';
#pragma GCC unroll 3
	for (size_t at = STAMP_LENGTH - 1; at; at -= 2, rest /= 100) {
		out[at] = letters[1][rest % 10];
		out[at - 1] = letters[0][rest % 100 / 10];
	}
	return out + STAMP_LENGTH;
}

uint32_t stamp_parse(const char *text)
{
	uint32_t number = 0;
	bool valid = text[0] == ':';

#pragma GCC unroll 6
	for (size_t at = 1; at < STAMP_LENGTH; at++) {
		uint32_t digit = digits[(at + 1) % 2][(unsigned char)text[at]];

		valid &= digit != 0;
		number = number * 10 + digit - 1;
	}
	return valid ? number + 1 : 0;
}
