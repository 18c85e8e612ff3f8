/* Plain text as reStructuredText that shows that text. */
#ifndef CONFTSV_METRICS_ESCAPE_H
#define CONFTSV_METRICS_ESCAPE_H

#include "base/buf.h"

void rst_add_escaped(struct buf *out, struct str text);

/* Whether a line starts with a bullet, a number or a field name. */
bool rst_starts_item(struct str line);

#endif
