/* The output of tasks that run side by side. It reaches stdout whole and in the tasks' order. */
#ifndef CONFTSV_CLI_TASK_OUTPUT_H
#define CONFTSV_CLI_TASK_OUTPUT_H

#include "base/error.h"
#include "base/scheduler.h"

struct task_output {
	struct task task;
	struct buf text;
	struct error error; /* reported after the text, if set */
	bool holds_stdout;
};

/*
 * Waits until all earlier tasks have finished, and writes the text so far. From then on this task
 * alone may use stdout and report.
 */
void task_output_flush(struct task_output *output);

/* The same, and keeps other programs' lines out from between this task's. */
void task_output_stream(struct task_output *output);

/* Call after adding whole lines. Once the text is large, it waits until it can be written. */
static inline void task_output_commit(struct task_output *output)
{
	if (output->text.len >= 256 << 10)
		task_output_stream(output);
}

/* The `finish` and `free_task` of a schedule whose tasks start with a struct task_output. */
void task_output_finish(void *unused, void *task);
void task_output_free(void *task);

#endif
