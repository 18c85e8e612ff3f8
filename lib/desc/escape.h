/* Plain text as reStructuredText that shows that text. */
#ifndef CONFTSV_DESC_ESCAPE_H
#define CONFTSV_DESC_ESCAPE_H

#include "base/buf.h"

void rst_add_escaped(struct buf *out, struct str text);

#endif
