/* What the files behind number.h share. */
#ifndef CONFTSV_MODEL_NUMBER_DIGITS_H
#define CONFTSV_MODEL_NUMBER_DIGITS_H

#include "model/number.h"

static inline struct str digits_skip_zeros(struct str digits)
{
	while (char_in(str_at(digits, 0), "0_"))
		digits = str_skip(digits, 1);
	return digits;
}

/* In decimal, and without leading zeros. */
static inline struct str digits_of_whole(const struct number *number)
{
	return number->converted_length ? (struct str){number->converted, number->converted_length}
					: digits_skip_zeros(number->whole);
}

/* The radix that a prefix such as 0x sets, or 0. */
static inline unsigned digits_prefixed_radix(struct str digits)
{
	char mark = char_lower(str_at(digits, 1));

	if (str_at(digits, 0) != '0' || !char_in(mark, "xob"))
		return 0;
	return mark == 'x' ? 16 : mark == 'o' ? 8 : 2;
}

#endif
