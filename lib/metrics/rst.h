/* reStructuredText: escaping plain text, and checking inline markup as docutils does. */
#ifndef CONFTSV_METRICS_RST_H
#define CONFTSV_METRICS_RST_H

#include "base/buf.h"
#include "base/mem.h"

/* Adds plain text as reStructuredText that shows that text. */
void rst_add_escaped(struct buf *out, struct str text);

/* `roles` are known beside those of docutils and Sphinx. Adds the first fault to `fault`. */
bool rst_check(struct str text, arg_list roles, struct buf *fault);

#endif
