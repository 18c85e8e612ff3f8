/*
 * Standard output. Add whole lines to stdout_buffer, then call stdout_commit. Writes happen under a
 * lock on stdout, so programs that share it never tear a line. A failed write ends the program
 * with status 2; a closed pipe ends it quietly. One thread at a time.
 */
#ifndef CONFTSV_CLI_STDOUT_H
#define CONFTSV_CLI_STDOUT_H

#include "base/buf.h"

enum { STDOUT_CHUNK = 64 << 10 };

extern struct buf stdout_buffer;

void stdout_flush(void);

/* Says that the buffer may be written as it stands. */
static inline void stdout_commit(void)
{
	if (stdout_buffer.len >= STDOUT_CHUNK)
		stdout_flush();
}

/* Adds and commits. */
void stdout_write(struct str lines);

/* Writes "file:line: text" as one line for a person, with control characters made harmless. */
void stdout_report(struct str file, uint32_t line, struct str text);

/* Between these, no other program's lines come between ours. Never read input in between. */
void stdout_hold(void);
void stdout_release(void);

/* Whether stdout is a terminal on which the user wants colour. */
bool stdout_wants_colour(void);

#endif
