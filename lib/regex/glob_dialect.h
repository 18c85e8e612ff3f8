/*
 * Globs for file names, as editors read them in a catalog of schemas: * ? [a-z] {a,b}, ** for any
 * directories, and the groups @(a|b) ?(a) *(a) +(a) !(a). A glob matches the last segments of a
 * name.
 */
#ifndef CONFTSV_REGEX_GLOB_DIALECT_H
#define CONFTSV_REGEX_GLOB_DIALECT_H

#include "regex/regex.h"

extern const struct regex_dialect glob_dialect;

/* What every name that matches must hold, which rules out most without compiling the glob. */
struct glob_literals {
	struct str longest, ending;
	size_t length; /* of all literal text, with the first choice in each pair of braces */
};

struct glob_literals glob_find_literals(struct str glob);

#endif
