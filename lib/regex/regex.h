/* Regular expressions, in Python's dialect unless another is given. They run on PCRE2. */
#ifndef CONFTSV_REGEX_REGEX_H
#define CONFTSV_REGEX_REGEX_H

#include "base/error.h"
#include "regex/pairs.h"

/* Searching does not change it, so several threads may search with one at once. */
struct regex;

enum regex_result { REGEX_NO_MATCH, REGEX_MATCH, REGEX_TROUBLE };

/* Returns NULL for a bad pattern, and sets the error at the place where the pattern stands. */
struct regex *regex_compile(struct str pattern, struct str file, uint32_t line,
			    struct error *error);

/* Another syntax than Python's. */
struct regex_dialect {
	/*
	 * Adds the pattern, which is valid UTF-8, to `out` in PCRE2's syntax, or says in `fault`
	 * what is wrong. PCRE2 runs in UTF mode; \b, \d and \w are ASCII unless (*UCP) comes first.
	 * `needed` starts empty and may stay so: see regex_needed_pairs.
	 */
	bool (*translate)(struct str pattern, struct buf *out, struct pairs *needed,
			  struct buf *fault);
	bool unset_group_is_empty; /* a reference to a group that took no part matches "" */
};

struct regex *regex_compile_in(const struct regex_dialect *dialect, struct str pattern,
			       struct str file, uint32_t line, struct error *error);

/*
 * Looks for the pattern anywhere in the text. A byte that is not UTF-8, as a file's name may
 * have, matches as one unknown character. The error is set for REGEX_TROUBLE.
 */
enum regex_result regex_search(const struct regex *regex, struct str text, struct error *error);

/* Pairs that every matching text has: a caller with many patterns can skip most of them. */
struct pairs regex_needed_pairs(const struct regex *regex);

void regex_free(struct regex *regex);

#endif
