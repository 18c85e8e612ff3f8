/* A count of files on stderr during a long run, if stderr is a terminal and stdout is not. */
#ifndef CONFTSV_CLI_PROGRESS_H
#define CONFTSV_CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

struct progress {
	bool wanted, on_screen;
	double due; /* in seconds of the monotonic clock */
};

void progress_start(struct progress *progress);
void progress_show(struct progress *progress, size_t files);

/* Call before any other output to stderr, and at the end. */
void progress_clear(struct progress *progress);

#endif
