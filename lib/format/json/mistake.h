/* Messages for text that is not JSON. */
#ifndef CONFTSV_FORMAT_JSON_MISTAKE_H
#define CONFTSV_FORMAT_JSON_MISTAKE_H

#include "base/buf.h"

/* Adds "found" and what `rest` starts with, and the cause if it is a usual mistake. */
void json_add_finding(struct buf *message, struct str rest);

/* Whether the character may be part of a number or of a word such as true. */
static inline bool json_is_in_word(char c)
{
	return char_is_alnum(c) || c == '.' || c == '-' || c == '+' || c == '_';
}

#endif
