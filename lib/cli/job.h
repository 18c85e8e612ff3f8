/* What a program does with each config file that files_run finds. */
#ifndef CONFTSV_CLI_JOB_H
#define CONFTSV_CLI_JOB_H

#include "base/directory_walk.h"
#include "base/file.h"
#include "cli/turns.h"
#include "format/format.h"

/* A file that has been parsed. All of it lasts until the job's handler returns. */
struct config {
	struct str name; /* NUL-terminated */
	const struct file *file;
	const struct format *format;
	const struct source *source;
	uint32_t first_doc, end_doc; /* the documents to handle: all, unless the pace is by parts */
};

/* How a job's handler is called. Files are parsed side by side in any case. */
enum job_pace {
	PACE_BY_FILES, /* on several threads at once, each with a file */
	PACE_BY_PARTS, /* the same, and a long stream of documents is shared out too */
	PACE_IN_ORDER, /* for one file at a time, without state or turn; it may print and report */
};

struct file_job {
	/* For directories, and for files without a known suffix. NULL: every format. */
	const struct format *format;
	bool wants_spans; /* for comment rows, and for editing */
	enum job_pace pace;
	void *context;
	size_t state_size; /* each thread keeps this much memory, zeroed at first, between calls */

	/* If not NULL: false for a file that need not even be parsed. On any thread. */
	bool (*may_matter)(void *context, struct str name, struct str text);
	/* Output goes into the turn (turns.h). That of a whole file has the file's number. */
	void (*handle)(void *context, void *state, const struct config *config, struct turn *turn);
	/* These two may be NULL. The first runs on any thread, the second after the last file. */
	void (*release)(void *context, void *state);
	void (*finish)(void *context, const struct walk *walk);
};

static inline void *job_new_state(const struct file_job *job)
{
	return mem_zeroed(job->state_size, 1);
}

static inline void job_free_state(const struct file_job *job, void *state)
{
	if (job->release)
		job->release(job->context, state);
	free(state);
}

#endif
