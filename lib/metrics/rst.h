/* reStructuredText: checking inline markup by docutils' recognition rules. */
#ifndef CONFTSV_METRICS_RST_H
#define CONFTSV_METRICS_RST_H

#include "base/buf.h"
#include "base/mem.h"

/* `roles` are known beside those of docutils and Sphinx. Adds the first fault to `fault`. */
bool rst_check(struct str text, arg_list roles, struct buf *fault);

#endif
