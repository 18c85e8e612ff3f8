/* The older calls, in terms of cli/input.h. They go once their last user has moved. */
#ifndef CONFTSV_CLI_INPUT_FILES_H
#define CONFTSV_CLI_INPUT_FILES_H

#include "cli/input.h"

#define turn task_output
#define turn_wait task_output_flush
#define turn_commit task_output_commit
#define files_options input_options
#define files_is_config input_names_config
#define rows_require_some input_require_some

enum job_pace { PACE_BY_FILES, PACE_BY_PARTS };

struct file_job {
	bool wants_spans;
	enum job_pace pace;
	void *context;
	size_t state_size;
	bool (*may_matter)(void *context, struct str name, struct str text);
	void (*handle)(void *context, void *state, const struct config *config, struct turn *turn);
	void (*release)(void *context, void *state);
	void (*finish)(void *context, const struct walk *walk);
};

struct document_handler {
	void (*document)(void *context, struct tree *tree, struct arena *arena);
	row_handler *other_row;
	void *context;
};

size_t files_run(const struct file_job *job, arg_list operands);
size_t documents_read(arg_list operands, const struct document_handler *handler);

static inline size_t rows_read(arg_list operands, row_handler *handle, void *context)
{
	return input_read(&(struct input){context, .row = handle}, operands);
}

static inline size_t rows_read_file(const char *name, row_handler *handle, void *context)
{
	return input_read_operand(&(struct input){context, .row = handle}, name);
}

#endif
