/* Characters and sets of them in PCRE2's syntax, as Python's re defines the sets. */
#ifndef CONFTSV_REGEX_CHARSET_H
#define CONFTSV_REGEX_CHARSET_H

#include "base/buf.h"

#define CHARSET_CLASS_LETTERS "dDsSwW"

/* For inside brackets. `fold_ascii` adds the other case of the ASCII letters among them. */
void charset_add_range(struct buf *out, uint32_t low, uint32_t high, bool fold_ascii);

/* For inside brackets: what a backslash and one of CHARSET_CLASS_LETTERS stand for. */
void charset_add_class(struct buf *out, char letter, bool ascii);

#endif
