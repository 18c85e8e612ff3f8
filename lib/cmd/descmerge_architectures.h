/*
 * descmerge on several architectures at once. Both functions write the rows that change a file,
 * and after trouble or invalid RST they write none.
 */
#ifndef CONFTSV_CMD_DESCMERGE_ARCHITECTURES_H
#define CONFTSV_CMD_DESCMERGE_ARCHITECTURES_H

#include "cmd/descmerge_inputs.h"

/* From panels to each architecture's own file, and to the docs. */
void catalogs_sync(struct merging_run *merging, arg_list operands);

/* From the architectures' own files to a file of docs for each. */
void catalogs_make_docs(struct merging_run *merging, arg_list operands);

#endif
