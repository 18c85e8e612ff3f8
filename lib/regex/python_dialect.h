/*
 * From Python's regular expressions to PCRE2's. The pattern is read by Python's rules and written
 * in a spelling that PCRE2 cannot take for anything else, so syntax that only PCRE2 has is refused
 * or literal, as in Python.
 */
#ifndef CONFTSV_REGEX_PYTHON_DIALECT_H
#define CONFTSV_REGEX_PYTHON_DIALECT_H

#include "base/buf.h"
#include "regex/bigram_filter.h"

/* `needed` gets bigrams that every match contains. On failure `fault` says what is wrong. */
bool python_translate(struct str pattern, struct buf *out, struct bigram_filter *needed,
		      struct buf *fault);

#endif
