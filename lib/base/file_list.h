/* A file of file names, read no further than needed, since a running program may be writing it. */
#ifndef CONFTSV_BASE_FILE_LIST_H
#define CONFTSV_BASE_FILE_LIST_H

#include "base/error.h"

/* All zero is a list that is yet to be opened. */
struct file_list {
	bool opened, ended;
	int fd;
	struct buf bytes;
	size_t used;
};

/*
 * Puts the next name in `name`. `file` is "-" for standard input. The names stand one on a line,
 * or with `has_nul` each ends with NUL. False at the end, and then on every further call; the
 * error is set if trouble ended the list.
 */
bool file_list_next(struct file_list *list, const char *file, bool has_nul, struct buf *name,
		    struct error *error);

void file_list_free(struct file_list *list);

#endif
