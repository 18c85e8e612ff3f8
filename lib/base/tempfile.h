/*
 * The new contents of a file, written and synced beside it. Nothing here allocates or reports,
 * so it is safe on any thread and cannot end the program while temporaries exist.
 */
#ifndef CONFTSV_BASE_TEMPFILE_H
#define CONFTSV_BASE_TEMPFILE_H

#include <sys/stat.h>

#include "base/str.h"

/* Hidden, and with no suffix that a reader looks for: SIGKILL can leave one behind. */
#define TEMPFILE_TEMPLATE ".conftsv-XXXXXX"

/*
 * Fills in the X's of `name`. The file takes its owner, mode and extended attributes from
 * `original`, whose status is `like`. For NULL, it gets what any new file in its directory would.
 * Returns NULL, or what it could not do, with errno set and no file left.
 */
const char *tempfile_write(char *name, struct str bytes, const char *original,
			   const struct stat *like);

#endif
