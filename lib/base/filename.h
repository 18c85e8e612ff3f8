/* Names of files. */
#ifndef CONFTSV_BASE_FILENAME_H
#define CONFTSV_BASE_FILENAME_H

#include "base/buf.h"

/* Up to and with the last slash; empty if there is none. */
struct str filename_directory(struct str name);

/* What follows the last slash. */
struct str filename_last(struct str name);

/* Adds the name without its "." steps and doubled slashes. It still names the same file. */
void filename_add_tidy(struct buf *out, struct str name);

/* Sets `absolute` to the name below `directory`, without . and .. and without following links. */
void filename_absolute(struct buf *absolute, struct str directory, struct str name);

/*
 * Sets `real` to the one name that a file has once links are followed. The end of the name
 * need not exist. False with errno set.
 */
bool filename_resolve(struct buf *real, const char *name);

/* Whether it names a regular file. Reading a device or a pipe might never end. */
bool filename_is_regular(const char *name);

/* False for "-", which is standard input. */
bool filename_is_directory(const char *name);

enum { FILENAME_NO_DESCRIPTOR = -1, FILENAME_FOREIGN_DESCRIPTOR = -2 };

/*
 * The descriptor that a name such as /dev/stdout or /dev/fd/3, or a link to one, stands for.
 * A foreign one is another process's, as in /proc/1/fd/1.
 */
int filename_descriptor(struct str name);

/* Sets `path` to a data file of the suite: in ../share beside the program, or as configured. */
void filename_of_data(struct buf *path, const char *name);

/* The directory of the latest name. All zero is none. */
struct known_directory {
	struct buf name, real;
};

/* As filename_resolve, and faster for a name that shares its directory with the one before. */
bool filename_resolve_near(struct known_directory *known, struct buf *real, const char *name);
void filename_forget(struct known_directory *known);

#endif
