/* reStructuredText: checking inline markup by docutils' recognition rules. */
#ifndef CONFTSV_DESC_RST_H
#define CONFTSV_DESC_RST_H

#include "base/buf.h"
#include "base/options.h"

/* `roles` are known beside those of docutils and Sphinx. Adds the first fault to `fault`. */
bool rst_check(struct str text, arg_list roles, struct buf *fault);

#endif
