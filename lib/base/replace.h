/*
 * Replacing files as one step. Every temporary is written before the first rename, and signals
 * wait meanwhile. Whatever happens, each file is wholly old or wholly new.
 */
#ifndef CONFTSV_BASE_REPLACE_H
#define CONFTSV_BASE_REPLACE_H

#include "base/file.h"

struct replacement {
	struct str name;    /* for messages */
	const char *target; /* from filename_resolve */
	bool creates;       /* the file does not exist; its directory need not */
	struct stat before; /* when it was read; a file that has changed since is left alone */
	struct str bytes;
};

/* Reports trouble itself, and with it which files were written. Returns how many were. */
size_t replace_files(const struct replacement *files, size_t count);

/* Makes one file hold the bytes, unless it does already. */
void replace_one(const char *name, struct str bytes);

#endif
