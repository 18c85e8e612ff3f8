/* Cutting a pattern in PCRE2's syntax into pieces, for those who rewrite it. */
#ifndef CONFTSV_REGEX_PATTERN_TOKENS_H
#define CONFTSV_REGEX_PATTERN_TOKENS_H

#include "base/str.h"

/* Of the escape, [set], \Q...\E or character that starts the text, which must not be empty. */
size_t pattern_token_length(struct str text);

/* Of the {2}, {2,} or {2,5} that starts the text, or 0. */
size_t pattern_count_length(struct str text);

#endif
