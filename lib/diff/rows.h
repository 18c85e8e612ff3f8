/* Differences as the rows that ask tsvpatch to remove them. */
#ifndef CONFTSV_DIFF_ROWS_H
#define CONFTSV_DIFF_ROWS_H

#include "diff/compare.h"

/* A difference_handler for a struct row_sink. It may give stamps to old nodes that have none. */
void difference_to_rows(void *context, const struct difference *difference);

#endif
