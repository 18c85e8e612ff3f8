/* Regular expressions, in Python's dialect unless another is given. They run on PCRE2. */
#ifndef CONFTSV_REGEX_REGEX_H
#define CONFTSV_REGEX_REGEX_H

#include "base/error.h"
#include "regex/bigram_filter.h"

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
	 * `needed` starts empty and may stay so: see regex_needed_bigrams.
	 */
	bool (*translate)(struct str pattern, struct buf *out, struct bigram_filter *needed,
			  struct buf *fault);
	bool unset_group_is_empty; /* a reference to a group that took no part matches "" */
	bool dollar_is_very_end;   /* $ does not match before a last line break */
};

struct regex *regex_compile_in(const struct regex_dialect *dialect, struct str pattern,
			       struct str file, uint32_t line, struct error *error);

/* Whether the dialect allows the pattern, even if PCRE2 could not run it. */
bool regex_is_well_formed(const struct regex_dialect *dialect, struct str pattern);

/*
 * Looks for the pattern anywhere in the text. A byte that is not UTF-8, as a file's name may
 * have, matches as one unknown character. The error is set for REGEX_TROUBLE.
 */
enum regex_result regex_search(const struct regex *regex, struct str text, struct error *error);

/* Groups are numbered from 1, and 0 is the whole match. An unknown name gives -1. */
uint32_t regex_group_count(const struct regex *regex);
int regex_group_number(const struct regex *regex, const char *name);

/* Gets the text of each group. A group that took no part in the match is empty. */
typedef void regex_match_handler(void *context, const struct str *groups);

/* Finds the matches that Python's re.finditer does, in valid UTF-8. */
enum regex_result regex_find_all(const struct regex *regex, struct str text,
				 regex_match_handler *handle, void *context, struct error *error);

/*
 * For finding the end of a pattern inside other text: the offset of the last byte of the escape
 * or [set] that starts at `at`, or else `at` itself. It is past the text if a set is not closed.
 */
size_t regex_piece_end(struct str text, size_t at);

/* Bigrams that every matching text has: a caller with many patterns can skip most of them. */
struct bigram_filter regex_needed_bigrams(const struct regex *regex);

void regex_free(struct regex *regex);

#endif
