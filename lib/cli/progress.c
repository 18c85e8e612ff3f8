#include "cli/progress.h"

#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/diagnostics.h"

#define QUIET_SECONDS 1.0
#define REFRESH_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_start(struct progress *progress)
{
	*progress = (struct progress){
		.wanted = isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO),
		.due = now() + QUIET_SECONDS,
	};
}

void progress_show(struct progress *progress, size_t files)
{
	struct buf line = {0};

	if (!progress->wanted || now() < progress->due)
		return;
	/* The cursor goes back, so that a message from a later stage starts at the margin. */
	buf_printf(&line, ERASE_LINE "%s: %zu files\r", diag_program(), files);
	file_write_all(STDERR_FILENO, buf_str(&line));
	buf_free(&line);
	progress->on_screen = true;
	progress->due = now() + REFRESH_SECONDS;
}

void progress_clear(struct progress *progress)
{
	if (progress->on_screen)
		file_write_all(STDERR_FILENO, STR(ERASE_LINE));
	progress->on_screen = false;
}
