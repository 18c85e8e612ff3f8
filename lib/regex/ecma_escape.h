/* One character or class of an ECMA-262 pattern, with its backslash escapes. */
#ifndef CONFTSV_REGEX_ECMA_ESCAPE_H
#define CONFTSV_REGEX_ECMA_ESCAPE_H

#include "base/buf.h"

/* In place of a character's code: the atom was a class, such as \d or \p{L}. */
#define ECMA_CLASS UINT32_MAX

/*
 * Takes an atom off *rest, which is not empty. A class is added to `out`, as it would stand inside
 * brackets. Returns what is wrong, or NULL. Assertions and backreferences are the caller's job.
 */
const char *ecma_read_atom(struct str *rest, uint32_t *code, struct buf *out);

#endif
