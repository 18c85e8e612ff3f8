/*
 * For a program that edits the config files that it reads, through the same code as tsvpatch.
 * Runs on one file wait for each other, and each makes its rows from what the one before wrote.
 */
#ifndef CONFTSV_CLI_EDITOR_H
#define CONFTSV_CLI_EDITOR_H

#include "cli/commit.h"
#include "cli/input_files.h"

/*
 * Adds the rows that ask for the file's edits, as row_format writes them. On any thread. It is
 * called again if the file has changed by the time that it is to be written. `state` is
 * what editor_take was given, and NULL in that second call.
 */
typedef bool row_maker(void *context, void *state, const struct config *config, struct buf *rows,
		       struct error *error);

struct editor *editor_new(const struct patch_options *options, row_maker *make, void *context);

/*
 * For the handler of a file_job that wants spans. `bench` is the thread's own, for bench_free.
 * A file that is named a second time is passed over.
 */
void editor_take(struct editor *editor, struct bench *bench, void *state,
		 const struct config *config, const struct turn *turn);

/* Does what commit_targets does, unless `is_abandoned`, and frees the editor. */
void editor_finish(struct editor *editor, bool is_abandoned);

#endif
