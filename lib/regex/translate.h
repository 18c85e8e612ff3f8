/*
 * From Python's regular expressions to PCRE2's. The pattern is read by Python's rules and written
 * in a spelling that PCRE2 cannot take for anything else, so syntax that only PCRE2 has is refused
 * or literal, as in Python.
 */
#ifndef CONFTSV_REGEX_TRANSLATE_H
#define CONFTSV_REGEX_TRANSLATE_H

#include "base/buf.h"
#include "regex/pairs.h"

/* `needed` gets pairs that every match contains. On failure `fault` says what is wrong. */
bool translate_pattern(struct str pattern, struct buf *out, struct pairs *needed,
		       struct buf *fault);

#endif
