/* The files that a command line names: operands, directories below them, and a list of names. */
#ifndef CONFTSV_BASE_WALK_H
#define CONFTSV_BASE_WALK_H

#include <stdio.h>

#include "base/error.h"
#include "base/mem.h"

struct walk {
	/* Set by the caller; the rest starts as zero. */
	arg_list operands;
	const char *list_name; /* a file of further operands, or NULL */
	bool list_has_nul;     /* its names end with NUL, not with a newline */
	bool (*wants)(
		struct str name); /* which files count inside a directory, by their last name */
	bool hidden;              /* enter dot-directories too */

	size_t operands_done;
	FILE *list;
	char *list_line;
	size_t list_line_capacity;
	VEC(struct walk_level) levels;
	struct buf path;
};

enum walk_result { WALK_END, WALK_FILE, WALK_TROUBLE };

/*
 * Puts the next file's name in `name`. Directories are read in byte order, one at a time, and
 * links to directories inside them are not followed. The walk goes on after WALK_TROUBLE.
 */
enum walk_result walk_next(struct walk *walk, struct buf *name, struct error *error);

/* Whether the command line names one file and nothing else. */
bool walk_is_single(const struct walk *walk);

/* For a walk that has reached its end. */
void walk_free(struct walk *walk);

#endif
