#include "cmd/tsvpatch.h"

#include <errno.h>

#include "base/filename.h"
#include "base/scheduler.h"
#include "cli/diagnostics.h"
#include "cli/row_reader.h"
#include "patch/apply_rows.h"

/*
 * A file's rows mostly come in one run, and it is worked on as soon as that run ends. If more of
 * its rows come later, it is worked on again at the end.
 */

/* Past this size, a run is compared with its file while it is still being read. */
enum { LONGEST_BATCH = 4 << 20 };

/* Room that saves growing a batch step by step. Only a few are held at a time. */
enum { USUAL_BATCH = 64 << 10 };

struct patched_file {
	struct edited_file edited;
	struct batch batch; /* the rows for the next task */
	struct batch later; /* those that came after its first run */
	struct buf rows;    /* those that may ask for something */
	struct unchanged unchanged;
	struct row_counts counts;
};

/* What one thread reuses from file to file. */
struct patch_worker {
	struct workspace workspace;
	struct config config;
	struct baseline baseline;
};

struct known_name {
	struct str name;
	struct patched_file *file; /* NULL if the name leads nowhere */
};

struct patcher {
	struct transaction transaction;
	struct arena arena;
	struct table by_name;
	struct path_pieces pieces;
	const struct known_name *latest;
	struct row_files input;
	struct row row; /* the one that has ended the latest run */
	bool has_row;
	size_t revisited; /* how many files have been looked at for later rows */
};

struct patch_task {
	struct task task;
	struct patched_file *file;
	bool is_open; /* the file has been read already */
};

static bool apply_to_draft(void *context, void *state, struct edited_file *edited,
			   struct draft *draft)
{
	struct patched_file *file = (struct patched_file *)edited;
	bool ok = apply_rows(draft, buf_str(&file->rows), &file->unchanged, &file->counts);

	(void)context;
	(void)state;
	edited->must_be_older = file->counts.unstamped && !draft->options->force;
	return ok;
}

static void open_file(struct patcher *patcher, struct patched_file *file,
		      struct patch_worker *worker)
{
	worker->config = transaction_read(&patcher->transaction, &worker->workspace, &file->edited);
	baseline_start(&worker->baseline, worker->config.format ? worker->config.source : NULL);
}

static void filter_batch(struct patched_file *file, struct patch_worker *worker)
{
	baseline_filter(&worker->baseline, &file->batch, &file->unchanged, &file->rows);
}

static void work_on_file(void *context, void *state, void *patch_task)
{
	struct patcher *patcher = context;
	struct patch_worker *worker = state;
	const struct patch_task *task = patch_task;
	struct patched_file *file = task->file;

	if (!task->is_open)
		open_file(patcher, file, worker);
	filter_batch(file, worker);
	batch_free(&file->batch);
	transaction_edit(&patcher->transaction, &worker->workspace, &file->edited, &worker->config,
			 worker);
}

static void free_worker(void *unused, void *state)
{
	struct patch_worker *worker = state;

	(void)unused;
	workspace_free(&worker->workspace);
	baseline_free(&worker->baseline);
}

/* The file that the row names, or NULL. `is_new` is set if no row before has led to it. */
static struct patched_file *find_file(struct patcher *patcher, struct workspace *workspace,
				      const struct row *row, bool *is_new)
{
	size_t known_before = patcher->by_name.count;
	struct known_name *known =
		table_intern(&patcher->by_name, &patcher->arena, row->file, sizeof(*known));

	patcher->latest = known;
	if (patcher->by_name.count == known_before)
		return known->file;
	if (str_is(known->name, "-")) {
		diag_trouble(known->name, row->line,
			     "these rows came from standard input, so there is no file to edit; "
			     "give the reader a file's name, or use tsv2yaml");
		return NULL;
	}
	known->file = (struct patched_file *)transaction_find(
		&patcher->transaction, workspace, known->name, patcher->by_name.count, is_new);
	if (!known->file)
		diag_trouble(known->name, 0, "cannot read: %s", strerror(errno));
	return known->file;
}

/* Reads the next row, and returns whether it has the same file name as the one before. */
static bool run_goes_on(struct patcher *patcher)
{
	patcher->has_row = row_files_next(&patcher->input, &patcher->row);
	return patcher->has_row && str_equal(patcher->latest->name, patcher->row.file);
}

static void read_first_run(struct patcher *patcher, struct patch_worker *worker,
			   struct patch_task *task)
{
	struct patched_file *file = task->file;

	task->is_open = false;
	buf_reserve(&file->batch.lines, USUAL_BATCH);
	do {
		batch_add(&file->batch, &patcher->pieces, &patcher->row);
		if (file->batch.lines.len < LONGEST_BATCH)
			continue;
		if (!task->is_open)
			open_file(patcher, file, worker);
		task->is_open = true;
		filter_batch(file, worker);
	} while (run_goes_on(patcher));
	task->task.is_last = !patcher->has_row;
}

/* Reads rows up to the end of the next run that is a file's first. */
static bool take_first_run(void *context, void *state, void *patch_task)
{
	struct patcher *patcher = context;
	struct patch_worker *worker = state;
	struct patch_task *task = patch_task;

	while (patcher->has_row) {
		bool is_new = false;

		task->file = find_file(patcher, &worker->workspace, &patcher->row, &is_new);
		if (is_new) {
			read_first_run(patcher, worker, task);
			return true;
		}
		do {
			if (task->file)
				batch_add(&task->file->later, &patcher->pieces, &patcher->row);
		} while (run_goes_on(patcher));
	}
	return false;
}

static struct patched_file *file_at(const struct patcher *patcher, size_t index)
{
	return (struct patched_file *)patcher->transaction.files.at[index];
}

static bool take_later_rows(void *context, void *unused, void *patch_task)
{
	struct patcher *patcher = context;
	struct patch_task *task = patch_task;

	(void)unused;
	while (patcher->revisited < patcher->transaction.files.count) {
		task->file = file_at(patcher, patcher->revisited++);
		task->file->batch = task->file->later;
		if (task->file->batch.lines.len)
			return true;
	}
	return false;
}

static void patch_files(struct patcher *patcher,
			bool (*take)(void *context, void *state, void *task))
{
	scheduler_run(&(struct schedule){
		.context = patcher,
		.threads = scheduler_count_cores(),
		.task_size = sizeof(struct patch_task),
		.state_size = sizeof(struct patch_worker),
		.take = take,
		.work = work_on_file,
		.free_state = free_worker,
	});
}

/* If passing over rows is all that happened, the user most likely meant them to be written. */
static void report_stale_rows(const struct patcher *patcher)
{
	const struct patched_file *first = NULL;
	size_t files = 0;
	size_t rows = 0;
	size_t edits = 0;

	for (size_t i = 0; i < patcher->transaction.files.count; i++) {
		const struct patched_file *file = file_at(patcher, i);

		if (file->counts.stale && files++ == 0)
			first = file;
		rows += file->counts.stale;
		edits += file->counts.edits;
	}
	if (!first)
		return;
	diag_note(first->edited.name, 0, "%zu %s out of date%s; the %s newer values", rows,
		  rows == 1 ? "unedited row is" : "unedited rows are",
		  files > 1 ? ", here and in other files" : "",
		  files > 1 ? "files keep their" : "file keeps its");
	if (edits)
		return;
	diag_note(STR_NONE, 0,
		  "no row asks for a change; to write rows as they are, such as those of another "
		  "file, give them line 0: awk -F'\\t' -v OFS='\\t' '{ $3 = 0 } 1'");
	diag_raise(STATUS_FINDINGS);
}

static void free_patcher(struct patcher *patcher)
{
	for (size_t i = 0; i < patcher->transaction.files.count; i++) {
		buf_free(&file_at(patcher, i)->rows);
		free(file_at(patcher, i)->unchanged.places.at);
	}
	transaction_free(&patcher->transaction);
	path_pieces_free(&patcher->pieces);
	arena_free(&patcher->arena);
}

void tsvpatch_run(const struct transaction_options *options, arg_list operands)
{
	struct patcher patcher = {{options, apply_to_draft, NULL, sizeof(struct patched_file)}};
	bool rows_are_whole;

	/* A bad --format must end the program before there are threads. */
	input_format();
	transaction_begin(&patcher.transaction);
	patcher.input.operands = operands;
	patcher.has_row = row_files_next(&patcher.input, &patcher.row);
	patch_files(&patcher, take_first_run);
	rows_are_whole = diag_status() == STATUS_FINE;
	patch_files(&patcher, take_later_rows);
	/* After a bad row, what is wrong with a file may only follow from the missing rows. */
	for (size_t i = 0; i < patcher.transaction.files.count && !rows_are_whole; i++)
		error_free(&file_at(&patcher, i)->edited.error);
	transaction_commit(&patcher.transaction);
	if (diag_status() != STATUS_TROUBLE)
		report_stale_rows(&patcher);
	free_patcher(&patcher);
}
