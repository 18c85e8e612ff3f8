/*
 * Each file is one task of the scheduler. Any thread reads and parses it, and calls the `config`
 * handler. The handlers that run in order are called when the task finishes. Rows are not held:
 * their task waits for the earlier ones, and then hands them over as they come.
 */
#include "cli/input.h"

#include <unistd.h>

#include "cli/document_reader.h"
#include "cli/row_reader.h"
#include "format/detect.h"
#include "model/flatten.h"
#include "model/source_to_tree.h"

/* A file of this size is not left waiting for the earlier ones while its thread reads on. */
enum { LARGE_FILE = 256 << 10 };

/* A stream is split into parts of so many items, if it has enough of them. */
enum { PART_ITEMS = 4096, LEAST_PARTS = 8 };

struct input_run {
	const struct input *input;
	struct file_search search;
	size_t threads;
	bool has_taken_stdin;

	/* These belong to the oldest task. */
	struct document_reader documents;
	struct arena arena;
	size_t uses[FILE_USE_COUNT];
	size_t count;
};

/* Memory that serves one file after another. */
struct parsed_file {
	struct file file;
	struct source source;
	struct config config;
};

struct file_task {
	struct task_output output;
	struct buf name;
	enum walk_result origin;
	enum file_use use;
	size_t count;               /* what it adds to the result of input_read */
	struct parsed_file waiting; /* for the handlers that run in order */
	bool is_waiting;
};

/* A thread's state. The program's own follows it. */
struct input_thread {
	struct parsed_file parsed;
	max_align_t program_state[];
};

static void free_parsed(struct parsed_file *parsed)
{
	buf_free(&parsed->file.text);
	source_free(&parsed->source);
}

static void free_thread(void *context, void *state)
{
	const struct input *input = ((struct input_run *)context)->input;
	struct input_thread *thread = state;

	if (input->release)
		input->release(input->context, thread->program_state);
	free_parsed(&thread->parsed);
}

/* A long stream of documents whose parts are tasks of their own. */
struct split_stream {
	const struct input *input;
	const struct config *config;
	uint32_t next_doc, next_item;
};

struct part_task {
	struct task_output output;
	struct config config;
};

static bool splits_documents(const struct input *input, const struct source *source)
{
	return input->splits_documents && !source->scattered;
}

/* False if the next document is not to be split. */
static bool take_part_of_document(struct split_stream *stream, struct config *part)
{
	const struct source *source = part->source;
	uint32_t root = source->docs.at[stream->next_doc].root;
	uint32_t end = source_next(source, root);

	if (!splits_documents(stream->input, source) || end - root < 2 * PART_ITEMS)
		return false;
	part->first_doc = stream->next_doc;
	part->end_doc = part->first_doc + 1;
	part->first_item = stream->next_item > root ? stream->next_item : root;
	part->end_item = end - part->first_item > PART_ITEMS ? part->first_item + PART_ITEMS : end;
	stream->next_item = part->end_item;
	stream->next_doc += part->end_item == end;
	return true;
}

static bool take_part(void *context, void *unused, void *task)
{
	struct split_stream *stream = context;
	const struct source *source = stream->config->source;
	struct config *part = &((struct part_task *)task)->config;
	uint32_t first = stream->next_doc;
	uint32_t end = first + 1;

	(void)unused;
	if (first == source->docs.count)
		return false;
	*part = *stream->config;
	if (take_part_of_document(stream, part))
		return true;
	while (end < source->docs.count &&
	       source_next(source, source->docs.at[end].root) - source->docs.at[first].root <
		       PART_ITEMS)
		end++;
	part->first_doc = first;
	part->end_doc = stream->next_doc = end;
	return true;
}

static void handle_part(void *context, void *state, void *task)
{
	const struct input *input = ((struct split_stream *)context)->input;
	struct part_task *part = task;

	input->config(input->context, state, &part->config, &part->output);
}

static void free_part_state(void *context, void *state)
{
	const struct input *input = ((struct split_stream *)context)->input;

	if (input->release)
		input->release(input->context, state);
}

static void handle_config(const struct input_run *run, void *state, const struct config *config,
			  struct task_output *output)
{
	const struct input *input = run->input;
	const struct source *source = config->source;

	if (!input->splits_streams || run->threads == 1 ||
	    (source->docs.count < 2 && !splits_documents(input, source)) ||
	    source->items.count < (size_t)LEAST_PARTS * PART_ITEMS) {
		input->config(input->context, state, config, output);
		return;
	}
	task_output_stream(output);
	scheduler_run(&(struct schedule){
		.context = &(struct split_stream){input, config},
		.threads = run->threads,
		.task_size = sizeof(struct part_task),
		.state_size = input->state_size,
		.take = take_part,
		.work = handle_part,
		.finish = task_output_finish,
		.free_state = free_part_state,
		.free_task = task_output_free,
	});
}

static void handle_config_in_order(struct input_run *run, const struct config *config)
{
	const struct input *input = run->input;
	struct arena *arena = input->keep ? input->keep : &run->arena;
	struct str name = config->name;

	if (input->config_in_order) {
		input->config_in_order(input->context, config);
		return;
	}
	if (!input->document) {
		flatten_all(&(struct flattening){config->source, name, input->row, input->context,
						 input->wants_comments, input->wants_comments});
		if (input->after_rows)
			input->after_rows(input->context, config);
		return;
	}
	if (input->keep)
		name = arena_copy(arena, name);
	for (uint32_t doc = 0; doc < config->end_doc; doc++) {
		struct tree tree = source_to_tree(config->source, name, doc, arena);

		input->document(input->context, &tree, arena, config);
		arena_reset(&run->arena);
	}
}

static void handle_rows(struct input_run *run, struct file_task *task, struct row_reader *reader)
{
	const struct input *input = run->input;
	row_handler *handle = input->document ? document_reader_add : input->row;
	void *context = input->document ? &run->documents : input->context;
	struct row row;

	task_output_flush(&task->output);
	while (row_reader_next(reader, &row, &task->output.error))
		if (handle && task->use == FILE_USED)
			handle(context, &row);
		else if (!handle)
			error_format(&task->output.error, reader->name, 0,
				     "this holds rows, and a config is needed here");
	/* A document may go on in the next file of rows, but must not fall behind a config. */
	if (input->config)
		document_reader_flush(&run->documents);
	task->count = task->use == FILE_USED ? reader->rows : 0;
}

static bool expects_configs(const struct input *input)
{
	return input->expects_config || (!input->document && !input->row);
}

static bool holds_rows(const struct input_run *run, struct row_reader *reader)
{
	switch (row_reader_first_line(reader)) {
	case FIRST_LINE_ROW:
		return true;
	case FIRST_LINE_NONE:
		/* With --format, an empty file is a config that has no keys yet. */
		return !expects_configs(run->input) &&
		       !(run->search.format && S_ISREG(reader->file->status.st_mode) &&
			 !str_is(reader->name, "-"));
	case FIRST_LINE_DAMAGED_ROW:
		return !run->search.format;
	default:
		return !run->search.format && str_ends_folded(reader->name, STR(".tsv"));
	}
}

/* Returns whether the file is a config, whose text has then been read. Rows are handled here. */
static bool read_file(struct input_run *run, struct file_task *task, struct file *file)
{
	const char *name = buf_cstr(&task->name);
	struct error *error = &task->output.error;
	struct row_reader reader;
	bool is_config = false;

	if (format_of_name(buf_str(&task->name)))
		return file_read(file, name, error);
	if (row_reader_open(&reader, file, name, error)) {
		if (holds_rows(run, &reader))
			handle_rows(run, task, &reader);
		else
			is_config = row_reader_read_text(&reader, error);
	}
	row_reader_close(&reader);
	return is_config;
}

/* False if there is nothing to handle. */
static bool parse_file(const struct input_run *run, struct file_task *task,
		       struct parsed_file *parsed)
{
	const struct input *input = run->input;
	struct config *config = &parsed->config;
	struct error *error = &task->output.error;
	struct str text = buf_str(&parsed->file.text);
	mode_t mode = parsed->file.status.st_mode;
	bool is_stdin =
		str_is(buf_str(&task->name), "-") || str_is(buf_str(&task->name), "/dev/stdin");

	*config = (struct config){buf_str(&task->name), &parsed->file, .source = &parsed->source,
				  .is_stream = is_stdin || !S_ISREG(mode)};
	if (text.len == 0 && (is_stdin || S_ISFIFO(mode)))
		return FAIL(error, is_stdin ? STR_NONE : config->name, 0,
			    "%s is empty: did the program before this one fail?",
			    is_stdin ? "standard input" : "the pipe");
	if (file_search_skips_text(&run->search, text)) {
		task->use = FILE_GENERATED;
		return false;
	}
	task->count = task->use == FILE_USED;
	if (task->use == FILE_USED && task->origin == WALK_FILE && input->may_matter &&
	    !input->may_matter(input->context, config->name, &parsed->file))
		return false;
	parsed->source.wants_spans = input->wants_spans;
	parsed->source.threads = run->threads;
	config->format = detect_and_parse(&(struct format_hints){.given = run->search.given_format,
								 .usual = input->format,
								 .is_stream = config->is_stream},
					  &parsed->source, config->name, text, error);
	config->end_doc = (uint32_t)source_count_documents(&parsed->source);
	return config->format && task->use == FILE_USED;
}

static bool take_file(void *context, void *unused, void *file_task)
{
	struct input_run *run = context;
	struct file_task *task = file_task;
	struct error *error = &task->output.error;

	(void)unused;
	task->origin = file_search_next(&run->search, &task->name, &task->use, error);
	task->count = 0;
	task->output.task.is_last = walk_is_over(&run->search.walk);
	if (task->origin == WALK_NAMED && str_is(buf_str(&task->name), "-")) {
		if (run->has_taken_stdin)
			error_format(error, STR_NONE, 0, "standard input can be read only once");
		run->has_taken_stdin = true;
	}
	return task->origin != WALK_END;
}

static void finish_file(void *context, void *file_task)
{
	struct input_run *run = context;
	struct file_task *task = file_task;

	if (task->is_waiting) {
		document_reader_flush(&run->documents);
		handle_config_in_order(run, &task->waiting.config);
	}
	task->is_waiting = false;
	if (task->waiting.file.text.capacity >= LARGE_FILE)
		free_parsed(&task->waiting);
	task_output_finish(NULL, task);
	run->uses[task->use]++;
	run->count += task->count;
	diag_show_progress(task->output.task.number + 1);
}

static void work_on_file(void *context, void *state, void *file_task)
{
	struct input_run *run = context;
	struct input_thread *thread = state;
	struct file_task *task = file_task;
	struct parsed_file *parsed = run->input->config ? &thread->parsed : &task->waiting;
	bool is_parsed;

	if (error_is_set(&task->output.error) || task->use == FILE_EXCLUDED)
		return;
	if (!read_file(run, task, &parsed->file))
		return;
	if (run->input->writes_text && task->output.task.number == 0)
		diag_set_forwarding(NULL);
	is_parsed = parse_file(run, task, parsed);
	if (run->input->config) {
		if (is_parsed)
			handle_config(run, thread->program_state, &parsed->config, &task->output);
		return;
	}
	task->is_waiting = is_parsed;
	if (parsed->file.text.len >= LARGE_FILE)
		scheduler_wait_for_earlier(&task->output.task);
}

static void free_file_task(void *file_task)
{
	struct file_task *task = file_task;

	task_output_free(task);
	buf_free(&task->name);
	free_parsed(&task->waiting);
}

static size_t read_operands(const struct input *input, arg_list operands, bool takes_list)
{
	struct input_run run = {
		.input = input,
		.threads = input_threads(),
		.documents = {input->document, input->row, input->context, input->keep},
	};

	file_search_start(&run.search, operands, !input->ignores_options, input->format);
	if (run.search.walk.list_name && !takes_list)
		options_refuse(
			"--files-from cannot be used here, as each operand has its own role");
	run.has_taken_stdin =
		run.search.walk.list_name && strcmp(run.search.walk.list_name, "-") == 0;
	diag_start_progress();
	scheduler_run(&(struct schedule){
		.context = &run,
		.threads = run.threads,
		.task_size = sizeof(struct file_task),
		.state_size = sizeof(struct input_thread) + input->state_size,
		.take = take_file,
		.work = work_on_file,
		.finish = finish_file,
		.free_state = free_thread,
		.free_task = free_file_task,
	});
	diag_clear_progress();
	document_reader_flush(&run.documents);
	if (run.uses[FILE_USED] == 0 && diag_status() == STATUS_FINE)
		file_search_explain(&run.search, run.uses);
	if (input->finish)
		input->finish(input->context, run.search.walk.passed_over);
	document_reader_free(&run.documents);
	arena_free(&run.arena);
	file_search_free(&run.search);
	return run.count;
}

size_t input_read(const struct input *input, arg_list operands)
{
	return read_operands(input, operands, true);
}

size_t input_read_operand(const struct input *input, const char *operand)
{
	return read_operands(input, (arg_list){.at = &operand, .count = 1}, false);
}

bool input_stdin_holds_config(void)
{
	struct file file = {0};
	struct error ignored = {0};
	struct row_reader reader;
	bool is_config;

	if (isatty(STDIN_FILENO))
		return false;
	is_config = row_reader_open(&reader, &file, "-", &ignored) &&
		    row_reader_first_line(&reader) == FIRST_LINE_OTHER;
	row_reader_close(&reader);
	buf_free(&file.text);
	error_free(&ignored);
	return is_config;
}

void input_require_some(size_t count)
{
	if (count == 0 && diag_status() != STATUS_TROUBLE)
		diag_trouble(STR_NONE, 0, "no rows came in: did the program before this one fail?");
}
