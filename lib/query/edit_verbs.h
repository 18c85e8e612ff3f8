/* The kinds of edit: one table that drives their parsing, their part of --help, and their work. */
#ifndef CONFTSV_QUERY_EDIT_VERBS_H
#define CONFTSV_QUERY_EDIT_VERBS_H

#include "query/edit_script.h"

extern const struct verb edit_verbs[VERB_COUNT];

/* Adds a line for each. */
void verbs_add_help(struct buf *out);

#endif
