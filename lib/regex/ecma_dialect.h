/*
 * The regular expressions of ECMA-262, which JSON Schema uses. They are read as with the u flag,
 * but for three habits that browsers allow and real schemas have: a backslash before any
 * punctuation, a brace or bracket that stands for itself, and a dash beside a class, as in [\w-.].
 */
#ifndef CONFTSV_REGEX_ECMA_DIALECT_H
#define CONFTSV_REGEX_ECMA_DIALECT_H

#include "base/buf.h"
#include "regex/regex.h"

extern const struct regex_dialect ecma_dialect;

#endif
