#include "cli/task_output.h"

#include "cli/diagnostics.h"
#include "cli/stdout.h"

static void write_text(struct task_output *output)
{
	stdout_write(buf_str(&output->text));
	output->text.len = 0;
}

void task_output_flush(struct task_output *output)
{
	scheduler_wait_for_earlier(&output->task);
	write_text(output);
}

void task_output_stream(struct task_output *output)
{
	scheduler_wait_for_earlier(&output->task);
	if (!output->holds_stdout)
		stdout_hold();
	output->holds_stdout = true;
	write_text(output);
}

void task_output_finish(void *unused, void *task)
{
	struct task_output *output = task;

	(void)unused;
	write_text(output);
	if (output->holds_stdout) {
		stdout_release();
		/* A long row may have made it large, and in time every task's would be. */
		buf_free(&output->text);
	}
	output->holds_stdout = false;
	if (error_is_set(&output->error))
		diag_report(&output->error);
}

void task_output_free(void *task)
{
	buf_free(&((struct task_output *)task)->text);
}
