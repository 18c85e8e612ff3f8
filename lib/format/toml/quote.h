/* Strings and keys as TOML 1.0 writes them. */
#ifndef CONFTSV_FORMAT_TOML_QUOTE_H
#define CONFTSV_FORMAT_TOML_QUOTE_H

#include "base/buf.h"

/*
 * `like` is another value or key as it is written, or empty. The new one gets the same kind of
 * quotes if they can hold the text. `newline` is for a string in triple quotes.
 */
void toml_add_string(struct buf *out, struct str text, struct str like, struct str newline);

/* Takes a path's segment. */
void toml_add_key(struct buf *out, struct str segment, struct str like);

#endif
