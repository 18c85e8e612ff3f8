#include "cli/diagnostics.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"

#define QUIET_SECONDS 1.0
#define REFRESH_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

static struct {
	bool wanted, on_screen;
	double due; /* in seconds of the monotonic clock */
} progress;

static const char *program = "conftsv";
static void (*flush_output)(void);
static const struct error_forwarding *current_forwarding;
static enum status current_status;

void diag_start(const char *name, void (*flush)(void))
{
	program = name;
	flush_output = flush;
}

const char *diag_program(void)
{
	return program;
}

void diag_set_forwarding(const struct error_forwarding *forwarding)
{
	current_forwarding = forwarding;
}

bool diag_pass_on(const struct row *error_row)
{
	if (current_forwarding)
		current_forwarding->pass(error_row);
	return current_forwarding != NULL;
}

void diag_raise(enum status status)
{
	if (status > current_status)
		current_status = status;
}

enum status diag_status(void)
{
	return current_status;
}

void diag_add_place(struct buf *buf, struct str file, uint32_t line)
{
	if (file.len == 0)
		return;
	utf8_add_printable(buf, file);
	if (line) {
		buf_add_char(buf, ':');
		buf_add_number(buf, line);
	}
	buf_add(buf, STR(": "));
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void diag_start_progress(void)
{
	progress.wanted = isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO);
	progress.due = now() + QUIET_SECONDS;
}

void diag_show_progress(size_t files)
{
	struct buf line = {0};

	if (!progress.wanted || now() < progress.due)
		return;
	/* The cursor goes back, so that a message from a later stage starts at the margin. */
	buf_printf(&line, ERASE_LINE "%s: %zu files\r", program, files);
	file_write_all(STDERR_FILENO, buf_str(&line));
	buf_free(&line);
	progress.on_screen = true;
	progress.due = now() + REFRESH_SECONDS;
}

void diag_clear_progress(void)
{
	if (progress.on_screen)
		file_write_all(STDERR_FILENO, STR(ERASE_LINE));
	progress.on_screen = false;
}

/* One write, so that the messages of programs running side by side stay whole. */
static void print(const struct error *error)
{
	struct buf text = {0};

	diag_clear_progress();
	buf_printf(&text, "%s: ", program);
	diag_add_place(&text, buf_str(&error->file), error->line);
	utf8_add_printable(&text, buf_str(&error->message));
	buf_add_char(&text, '\n');
	file_write_all(STDERR_FILENO, buf_str(&text));
	buf_free(&text);
}

void diag_note(struct str file, uint32_t line, const char *format, ...)
{
	struct error note = {0};
	va_list args;

	va_start(args, format);
	error_vformat(&note, file, line, format, args);
	va_end(args);
	print(&note);
	error_free(&note);
}

void diag_report(struct error *error)
{
	print(error);
	if (current_forwarding)
		current_forwarding->write(buf_str(&error->file), error->line,
					  buf_str(&error->message));
	diag_raise(STATUS_TROUBLE);
	error_free(error);
}

void diag_trouble(struct str file, uint32_t line, const char *format, ...)
{
	struct error error = {0};
	va_list args;

	va_start(args, format);
	error_vformat(&error, file, line, format, args);
	va_end(args);
	diag_report(&error);
}

void diag_die(const char *format, ...)
{
	struct error error = {0};
	va_list args;

	va_start(args, format);
	error_vformat(&error, STR_NONE, 0, format, args);
	va_end(args);
	diag_die_of(&error);
}

void diag_die_of(struct error *error)
{
	diag_report(error);
	exit(diag_finish());
}

void diag_out_of_memory(void)
{
	static atomic_flag reported = ATOMIC_FLAG_INIT;

	/* Several threads tend to run out together. The first one ends the program. */
	while (atomic_flag_test_and_set(&reported))
		pause();
	file_write_all(STDERR_FILENO, str_from(program));
	file_write_all(STDERR_FILENO, STR(": out of memory\n"));
	if (current_forwarding)
		file_write_all(STDOUT_FILENO, str_from(current_forwarding->out_of_memory));
	_exit(STATUS_TROUBLE);
}

int diag_finish(void)
{
	if (flush_output)
		flush_output();
	return (int)current_status;
}
