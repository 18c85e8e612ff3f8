/* A stamp as it stands in a row: one of a million numbers, from 1, in six letters. */
#ifndef CONFTSV_ROW_LETTERS_H
#define CONFTSV_ROW_LETTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STAMP_COUNT = 1000000, STAMP_LENGTH = sizeof(":bBbBbB") - 1 };

/* Whether the value that it was made from was empty. */
static inline bool stamp_shows_empty(uint32_t stamp)
{
	return stamp % 2 == 0;
}

/* Writes the colon and the letters, and returns their end. */
char *stamp_put(char *out, uint32_t stamp);

/* Reads STAMP_LENGTH bytes. Returns 0 if they are not what stamp_put writes. */
uint32_t stamp_parse(const char *text);

#endif
