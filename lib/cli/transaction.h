/*
 * Editing files, all of them or none: the one way in which programs change a config.
 *
 * A program says how to change a file's draft. The new texts are worked out and verified in memory,
 * on any thread. The commit then locks the files, has those that were changed meanwhile edited
 * again, and replaces them all. So of several runs on one file, each builds on the one before.
 */
#ifndef CONFTSV_CLI_TRANSACTION_H
#define CONFTSV_CLI_TRANSACTION_H

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "base/filename.h"
#include "cli/input.h"
#include "edit/splice.h"

struct transaction_options {
	struct draft_options draft;
	bool diff, verbose;
	bool to_stdout; /* print every text, as is done anyway with one that came from a pipe */
};

/* A file, under however many names. A program's own struct may have it as its first member. */
struct edited_file {
	struct str real_name; /* first, for struct table */
	struct str name;      /* as the user gave it; NUL-terminated */
	size_t number;        /* files are reported and printed in this order */
	bool must_be_older;   /* than this program; the editor may set it */

	const struct format *format;
	bool creates, changes, is_printed, starts_with_separator;
	struct stat before;
	struct buf result; /* its new bytes, or its diff */
	struct error error;
	struct buf lost_comments; /* a message for each, ended by a NUL */
};

/* The memory that one thread reuses from file to file. All zero is empty. */
struct workspace {
	struct file file;
	struct source source;
	struct arena arena;
	struct spliced_text spliced;
	struct known_directory directory;
	struct buf scratch;
};

/*
 * Makes the changes, or fails with the draft's error. `state` is what transaction_edit was given,
 * and NULL if the commit calls it because the file has changed since the first time.
 */
typedef bool file_editor(void *context, void *state, struct edited_file *file, struct draft *draft);

/* The caller sets the members above the blank line, and then calls transaction_begin. */
struct transaction {
	const struct transaction_options *options;
	file_editor *edit;
	void *context;
	size_t file_size; /* of the struct that starts with an edited_file */

	struct timespec started;
	atomic_bool has_failed; /* the commit will report why */
	pthread_mutex_t mutex;  /* guards the rest */
	struct arena arena;
	struct table by_real_name;
	VEC(struct edited_file *) files;
};

void transaction_begin(struct transaction *transaction);

/* The file of this name, which need not exist. NULL, with errno set, if the name leads nowhere. */
struct edited_file *transaction_find(struct transaction *transaction, struct workspace *workspace,
				     struct str name, size_t number, bool *is_new);

/* Reads and parses the file into the workspace. If that fails, the config has no format. */
struct config transaction_read(const struct transaction *transaction, struct workspace *workspace,
			       struct edited_file *file);

/* Sets the file's result or its error. The config has spans. */
void transaction_edit(struct transaction *transaction, struct workspace *workspace,
		      struct edited_file *file, const struct config *config, void *state);

/* Finds and edits a file that has been parsed elsewhere, unless it has been named before. */
void transaction_take(struct transaction *transaction, struct workspace *workspace,
		      const struct config *config, size_t number, void *state);

/* Reports each file's error. Unless the program has had trouble, it writes all results. */
void transaction_commit(struct transaction *transaction);

void transaction_free(struct transaction *transaction);
void workspace_free(struct workspace *workspace);

#endif
