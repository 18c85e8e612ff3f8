/* Finding config files, parsing them side by side, and running a job on each. */
#ifndef CONFTSV_CMD_FILES_H
#define CONFTSV_CMD_FILES_H

#include "base/file.h"
#include "base/walk.h"
#include "cmd/options.h"
#include "cmd/turns.h"
#include "format/format.h"

/* A file that has been parsed. All of it lasts until the job's handler returns. */
struct config {
	struct str name; /* NUL-terminated */
	const struct file *file;
	const struct format *format;
	const struct source *source;
};

struct file_job {
	/* For directories, and for files without a known suffix. NULL: every format. */
	const struct format *format;
	bool wants_spans; /* for comment rows, and for editing */
	void *context;
	size_t state_size; /* each thread has this much zeroed memory, which lasts from file to file
			    */

	/* If not NULL: false for a file that need not even be parsed. On any thread. */
	bool (*may_matter)(void *context, struct str name, struct str text);
	/* On any thread. Output goes into the turn (turns.h), which also has the file's number. */
	void (*handle)(void *context, void *state, const struct config *config, struct turn *turn);
	void (*release)(void *context, void *state); /* may be NULL; on any thread */
	void (*finish)(void *context,
		       const struct walk *walk); /* may be NULL; after the last file */
};

/* The options that choose files, for a program's shared_options. */
extern const struct option_spec files_options[];

/* Whether an operand is a directory or has a config file's suffix, and so holds no rows. */
bool files_is_config(const char *operand);

/* Whether files are named, by operands or by options, and none of them holds rows. */
bool files_are_all_configs(arg_list operands);

/*
 * Reads standard input if nothing else is named. A file that cannot be read or parsed is reported,
 * and the others are still handled. Returns how many were chosen; if none, a note says why.
 */
size_t files_run(const struct file_job *job, arg_list operands);

#endif
