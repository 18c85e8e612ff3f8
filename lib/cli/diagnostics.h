/*
 * Messages on stderr and the exit status. A message reads "program: file:line: text", with
 * control characters made harmless. An empty file or line 0 is left out.
 * One thread at a time, except for diag_out_of_memory.
 */
#ifndef CONFTSV_CLI_DIAGNOSTICS_H
#define CONFTSV_CLI_DIAGNOSTICS_H

#include "base/error.h"

enum status { STATUS_FINE, STATUS_FINDINGS, STATUS_TROUBLE };

struct row;

/* How trouble reaches the next program in the pipe. */
struct error_forwarding {
	void (*write)(struct str file, uint32_t line, struct str message);
	void (*pass)(const struct row *error_row);
	const char *out_of_memory; /* written to stdout as it is: nothing can be built by then */
};

/* `flush` writes what standard output still holds. It is called when the program ends. */
void diag_start(const char *name, void (*flush)(void));
const char *diag_program(void);

/* NULL: the program writes no rows, or not in this mode. */
void diag_set_forwarding(const struct error_forwarding *forwarding);

/* Hands on an earlier stage's error row. False if this program has no rows to put it among. */
bool diag_pass_on(const struct row *error_row);

/* The status only ever rises. */
void diag_raise(enum status status);
enum status diag_status(void);

/* Adds "file:line: " as messages begin, for findings that go to stdout. */
void diag_add_place(struct buf *buf, struct str file, uint32_t line);

/* Prints a message and leaves the status alone. */
void diag_note(struct str file, uint32_t line, const char *format, ...) PRINTF(3, 4);

/* Prints, forwards and raises the status to trouble. The program goes on. */
void diag_trouble(struct str file, uint32_t line, const char *format, ...) PRINTF(3, 4);

/* The same for an error that the library returned, which it then frees. */
void diag_report(struct error *error);

/* Trouble that ends the program. */
_Noreturn void diag_die(const char *format, ...) PRINTF(1, 2);
_Noreturn void diag_die_of(struct error *error);
_Noreturn void diag_out_of_memory(void);

/* A count of files during a long run, if stderr is a terminal and stdout is not. */
void diag_start_progress(void);
void diag_show_progress(size_t files);
void diag_clear_progress(void);

/* Flushes stdout and returns the exit status: the last call of main. */
int diag_finish(void);

#endif
