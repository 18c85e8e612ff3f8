/*
 * Replacing files as one step. Every temporary is written before the first rename, and signals
 * wait meanwhile. Whatever happens, each file is wholly old or wholly new.
 */
#ifndef CONFTSV_BASE_ATOMIC_REPLACE_H
#define CONFTSV_BASE_ATOMIC_REPLACE_H

#include "base/file.h"

struct replacement {
	struct str name;    /* as the user gave it */
	const char *target; /* from filename_resolve */
	bool creates;       /* the file does not exist; its directory need not */
	struct stat before; /* when it was read */
	struct str bytes;
};

/* Whether the file has been changed, made or removed since it was read. */
bool replace_is_stale(const struct replacement *file);

struct replace_outcome {
	const struct replacement *files;
	size_t count;
	size_t written;     /* the first so many files are new, and the others are untouched */
	bool interrupted;   /* a signal has come, and ends the program after the handler */
	struct error error; /* the first failure, if any; the handler frees it */
};

typedef void replace_handler(struct replace_outcome *outcome);

/*
 * Writes all of the files or, if one is stale or cannot be replaced, none. Only a failure that
 * could not be foreseen stops it between two renames. The caller holds the files' lock (lock.h).
 * Calls the handler once, when no temporary is left. Returns how many files were written.
 */
size_t replace_files(const struct replacement *files, size_t count, replace_handler *handle);

#endif
