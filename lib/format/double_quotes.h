/* Strings in double quotes, with only those escapes that JSON, TOML and YAML have in common. */
#ifndef CONFTSV_FORMAT_DOUBLE_QUOTES_H
#define CONFTSV_FORMAT_DOUBLE_QUOTES_H

#include "base/buf.h"

void double_quotes_add(struct buf *out, struct str text);

/* Whether the text has a character that YAML allows only as an escape. Tab and newline are none. */
bool double_quotes_needed(struct str text);

#endif
