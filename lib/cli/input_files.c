#include "cli/input_files.h"

static bool job_may_matter(void *context, struct str name, const struct file *file)
{
	const struct file_job *job = context;

	return !job->may_matter || job->may_matter(job->context, name, buf_str(&file->text));
}

static void job_handle(void *context, void *state, const struct config *config, struct turn *turn)
{
	const struct file_job *job = context;

	(void)job_may_matter(context, config->name, config->file);
	job->handle(job->context, state, config, turn);
}

static void job_release(void *context, void *state)
{
	const struct file_job *job = context;

	job->release(job->context, state);
}

static void job_finish(void *context, arg_list hidden)
{
	const struct file_job *job = context;

	if (job->finish)
		job->finish(job->context, &(struct walk){.passed_over = hidden});
}

size_t files_run(const struct file_job *job, arg_list operands)
{
	return input_read(&(struct input){(void *)job, job_handle, job->state_size, job_release,
					  job->pace == PACE_BY_PARTS,
					  .wants_spans = job->wants_spans,
					  .may_matter = job_may_matter, .finish = job_finish},
			  operands);
}

static void old_document(void *context, struct tree *tree, struct arena *arena,
			 const struct config *unused)
{
	const struct document_handler *handler = context;

	(void)unused;
	handler->document(handler->context, tree, arena);
}

static void old_row(void *context, const struct row *row)
{
	const struct document_handler *handler = context;

	if (handler->other_row)
		handler->other_row(handler->context, row);
}

size_t documents_read(arg_list operands, const struct document_handler *handler)
{
	return input_read(
		&(struct input){(void *)handler, .document = old_document, .row = old_row},
		operands);
}
