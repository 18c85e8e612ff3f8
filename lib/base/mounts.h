/* The names on which something is mounted, as containers do with single files. */
#ifndef CONFTSV_BASE_MOUNTS_H
#define CONFTSV_BASE_MOUNTS_H

#include "base/hash_table.h"

/*
 * Adds each name to the table, in the form that filename_resolve gives. Adds nothing on a system
 * that does not list them in /proc.
 */
void mounts_list(struct table *names, struct arena *arena);

#endif
