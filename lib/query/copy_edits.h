/* The edits that take a value to another path, with its text. edit_verbs.c lists them. */
#ifndef CONFTSV_QUERY_COPY_EDITS_H
#define CONFTSV_QUERY_COPY_EDITS_H

#include "query/script_run.h"

/* copy and move. */
bool edit_copy(struct script_run *run);

#endif
