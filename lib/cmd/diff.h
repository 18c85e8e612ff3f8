/* tsvdiff: pairing the files of two sets of rows, and writing their differences. */
#ifndef CONFTSV_CMD_DIFF_H
#define CONFTSV_CMD_DIFF_H

#include <stdbool.h>

/* Reports its own trouble and findings. */
void diff_run(const char *old_rows, const char *new_rows, bool human);

#endif
