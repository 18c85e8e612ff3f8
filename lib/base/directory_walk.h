/*
 * The files that a command line names: operands, directories below them, and a list of names.
 *
 * Inside a directory, the walk passes over dot-directories, node_modules, and the templates of a
 * Helm chart, which are not YAML until Helm has filled them in. An operand is always taken.
 */
#ifndef CONFTSV_BASE_DIRECTORY_WALK_H
#define CONFTSV_BASE_DIRECTORY_WALK_H

#include "base/file_list.h"
#include "base/hash_table.h"
#include "base/mem.h"

struct walk {
	/* Set by the caller; the rest starts as zero. */
	arg_list operands;
	const char *list_name;          /* a file of further operands, or NULL */
	bool list_has_nul;              /* its names end with NUL, not with a newline */
	bool (*wants)(struct str name); /* whether a file inside a directory counts */
	bool hidden;                    /* enter dot-directories too */
	bool git; /* take only what git tracks or would track, in dot-directories too */
	/* If not NULL: whether to enter a dot-directory of this name all the same. */
	bool (*enters)(void *context, struct str name);
	void *context;

	/* For the caller to read: the dot-directories passed over so far, but for .git. */
	arg_list passed_over;

	size_t operands_done;
	struct file_list list;
	VEC(struct walk_level) levels;
	struct buf path;
	struct table in_git; /* what git lists below the current operand */
	struct arena git_memory, passed_over_memory;
};

enum walk_result {
	WALK_END,
	WALK_NAMED, /* an operand, or a name from the list */
	WALK_FILE,  /* a file in a directory */
	WALK_TROUBLE,
};

/*
 * Puts the next file's name in `name`. Directories are read in byte order, one at a time, and
 * links to directories inside them are not followed. The error is set only for WALK_TROUBLE, after
 * which the walk can go on.
 */
enum walk_result walk_next(struct walk *walk, struct buf *name, struct error *error);

/* True only if walk_next would return WALK_END. */
bool walk_is_over(const struct walk *walk);

void walk_free(struct walk *walk);

#endif
