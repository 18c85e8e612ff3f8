/* Running another program, without a shell, and collecting its output. Safe on any thread. */
#ifndef CONFTSV_BASE_RUN_COMMAND_H
#define CONFTSV_BASE_RUN_COMMAND_H

#include "base/error.h"

/* Both lists end with NULL. The program shares our standard error. */
struct command {
	const char *const *words;       /* the first is looked for in PATH */
	const char *const *environment; /* NULL: ours */
	const struct str *input;        /* NULL: it shares our standard input */
	struct str subject;             /* the file that an error names; may be empty */
};

/*
 * Adds the program's standard output to the buffer, and returns its exit status, which for a signal
 * is 128 plus its number. Returns -1 with the error set if it could not be run or read.
 */
int run_command(const struct command *command, struct buf *output, struct error *error);

#endif
