/* Regular expressions that mean what they mean to Python's re.search. They run on PCRE2. */
#ifndef CONFTSV_REGEX_REGEX_H
#define CONFTSV_REGEX_REGEX_H

#include "base/error.h"
#include "regex/pairs.h"

/* One thread at a time may search with it. */
struct regex;

enum regex_result { REGEX_NO_MATCH, REGEX_MATCH, REGEX_TROUBLE };

/* Returns NULL for a bad pattern, and sets the error at the place where the pattern stands. */
struct regex *regex_compile(struct str pattern, struct str file, uint32_t line,
			    struct error *error);

/* A bad pattern ends the program. */
struct regex *regex_from_argument(const char *pattern);

/*
 * Looks for the pattern anywhere in the text. A byte that is not UTF-8, as a file's name may
 * have, matches as one unknown character. The error is set for REGEX_TROUBLE.
 */
enum regex_result regex_search(struct regex *regex, struct str text, struct error *error);

/* Pairs that every matching text has: a caller with many patterns can skip most of them. */
struct pairs regex_needed_pairs(const struct regex *regex);

void regex_free(struct regex *regex);

#endif
