/* Names of files. */
#ifndef CONFTSV_BASE_FILENAME_H
#define CONFTSV_BASE_FILENAME_H

#include "base/buf.h"

/* Up to and with the last slash; empty if there is none. */
struct str filename_directory(struct str name);

/* Sets `absolute` to the name below `directory`, without . and .. and without following links. */
void filename_absolute(struct buf *absolute, struct str directory, struct str name);

/*
 * Sets `real` to the one name that a file has once links are followed. The end of the name
 * need not exist. False with errno set.
 */
bool filename_resolve(struct buf *real, const char *name);

/* Sets `path` to one of the suite's data files: in ../share beside the program, or as configured.
 */
void filename_of_data(struct buf *path, const char *name);

#endif
