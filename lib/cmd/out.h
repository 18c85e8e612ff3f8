/*
 * Standard output. Add whole lines to out_buffer, then call out_commit. Writes happen under a
 * lock on stdout, so programs that share it never tear a line. A failed write ends the program
 * with status 2; a closed pipe ends it quietly. One thread at a time.
 */
#ifndef CONFTSV_CMD_OUT_H
#define CONFTSV_CMD_OUT_H

#include "base/buf.h"

enum { OUT_CHUNK = 64 << 10 };

extern struct buf out_buffer;

void out_flush(void);

/* Says that the buffer may be written as it stands. */
static inline void out_commit(void)
{
	if (out_buffer.len >= OUT_CHUNK)
		out_flush();
}

/* Adds and commits. */
void out_write(struct str lines);

/* Writes "file:line: text" as one line for a person, with control characters made harmless. */
void out_report(struct str file, uint32_t line, struct str text);

/* Between these, no other program's lines come between ours. Never read input in between. */
void out_hold(void);
void out_release(void);

/* Whether stdout is a terminal on which the user wants colour. */
bool out_wants_colour(void);

#endif
