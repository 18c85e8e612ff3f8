#include "cmd/tsvpatch.h"

#include <errno.h>

#include "base/filename.h"
#include "base/pool.h"
#include "base/threads.h"
#include "cli/diagnostics.h"
#include "cli/input_rows.h"
#include "patch/apply_rows.h"

/*
 * A file's rows mostly come in one run, and it is worked on as soon as that run ends. If more of
 * its rows come later, it is worked on again at the end.
 */

/* Past this size, a run is sifted while it is still being read. */
enum { LONGEST_BATCH = 4 << 20 };

/* Room that saves growing a batch step by step. Only a few are held at a time. */
enum { USUAL_BATCH = 64 << 10 };

struct patched_file {
	struct edited_file edited;
	struct batch batch; /* the rows for the next task */
	struct batch later; /* those that came after its first run */
	struct buf rows;    /* those that may ask for something */
	struct unchanged unchanged;
	size_t stale_rows;
};

/* What one thread reuses from file to file. */
struct patch_worker {
	struct workspace workspace;
	struct config config;
	struct sieve sieve;
};

struct known_name {
	struct str name;
	struct patched_file *file; /* NULL if the name leads nowhere */
};

struct patcher {
	struct transaction transaction;
	struct arena arena;
	struct table by_name;
	const struct known_name *latest;
	struct pool *pool;
	struct patch_worker own;
	struct patched_file *running; /* the file whose first run is being read */
	bool is_open;                 /* that file has been read already */
};

static bool apply_to_draft(void *context, void *state, struct edited_file *edited,
			   struct draft *draft)
{
	struct patched_file *file = (struct patched_file *)edited;
	struct row_counts counts = {0};
	bool ok = apply_rows(draft, buf_str(&file->rows), &file->unchanged, &counts);

	(void)context;
	(void)state;
	file->stale_rows = counts.stale;
	edited->must_be_older = counts.unstamped && !draft->options->force;
	return ok;
}

static void open_file(struct patcher *patcher, struct patched_file *file,
		      struct patch_worker *worker)
{
	worker->config = transaction_read(&patcher->transaction, &worker->workspace, &file->edited);
	sieve_start(&worker->sieve, worker->config.format ? worker->config.source : NULL);
}

static void sift(struct patched_file *file, struct patch_worker *worker)
{
	sieve_sift(&worker->sieve, &file->batch, &file->unchanged, &file->rows);
}

static void finish_file(struct patcher *patcher, struct patched_file *file,
			struct patch_worker *worker)
{
	sift(file, worker);
	batch_free(&file->batch);
	transaction_edit(&patcher->transaction, &worker->workspace, &file->edited, &worker->config,
			 worker);
}

static void work_on_file(void *patcher, void *worker, void *file)
{
	open_file(patcher, file, worker);
	finish_file(patcher, file, worker);
}

static void free_worker(void *state)
{
	struct patch_worker *worker = state;

	workspace_free(&worker->workspace);
	sieve_free(&worker->sieve);
}

static void start_task(struct patcher *patcher, struct patched_file *file, bool is_last)
{
	if (is_last || !pool_offer(patcher->pool, file))
		work_on_file(patcher, &patcher->own, file);
}

static void end_run(struct patcher *patcher, bool is_last)
{
	if (patcher->is_open)
		finish_file(patcher, patcher->running, &patcher->own);
	else if (patcher->running)
		start_task(patcher, patcher->running, is_last);
	patcher->running = NULL;
	patcher->is_open = false;
}

static struct patched_file *resolve_file(struct patcher *patcher, struct str name, uint32_t line)
{
	struct patched_file *file;
	bool is_new;

	if (str_is(name, "-")) {
		diag_trouble(name, line,
			     "these rows came from standard input, so there is no file to edit; "
			     "give the reader a file's name, or use tsv2yaml");
		return NULL;
	}
	file = (struct patched_file *)transaction_find(&patcher->transaction,
						       &patcher->own.workspace, name,
						       patcher->by_name.count, &is_new);
	if (!file) {
		diag_trouble(name, 0, "cannot read: %s", strerror(errno));
	} else if (is_new) {
		patcher->running = file;
		buf_reserve(&file->batch.lines, USUAL_BATCH);
	}
	return file;
}

static struct patched_file *file_for(struct patcher *patcher, const struct row *row)
{
	size_t known_before = patcher->by_name.count;
	struct known_name *known;

	if (patcher->latest && str_equal(patcher->latest->name, row->file))
		return patcher->latest->file;
	end_run(patcher, false);
	known = table_intern(&patcher->by_name, &patcher->arena, row->file, sizeof(*known));
	if (patcher->by_name.count > known_before)
		known->file = resolve_file(patcher, known->name, row->line);
	patcher->latest = known;
	return known->file;
}

static void take_row(void *context, const struct row *row)
{
	struct patcher *patcher = context;
	struct patched_file *file = file_for(patcher, row);

	if (!file)
		return;
	batch_add(file == patcher->running ? &file->batch : &file->later, row);
	if (file != patcher->running || file->batch.lines.len < LONGEST_BATCH)
		return;
	if (!patcher->is_open)
		open_file(patcher, file, &patcher->own);
	patcher->is_open = true;
	sift(file, &patcher->own);
}

static void open_pool(struct patcher *patcher)
{
	patcher->pool = pool_new(
		(struct pool_job){work_on_file, free_worker, patcher, sizeof(struct patch_worker)});
}

static struct patched_file *file_at(const struct patcher *patcher, size_t index)
{
	return (struct patched_file *)patcher->transaction.files.at[index];
}

static void take_later_rows(struct patcher *patcher)
{
	open_pool(patcher);
	for (size_t i = 0; i < patcher->transaction.files.count; i++) {
		struct patched_file *file = file_at(patcher, i);

		file->batch = file->later;
		if (file->batch.lines.len)
			start_task(patcher, file, i + 1 == patcher->transaction.files.count);
	}
	pool_finish(patcher->pool, &patcher->own);
}

static void note_stale_rows(const struct patcher *patcher)
{
	const struct patched_file *first = NULL;
	size_t files = 0;
	size_t rows = 0;

	for (size_t i = 0; i < patcher->transaction.files.count; i++) {
		if (file_at(patcher, i)->stale_rows && files++ == 0)
			first = file_at(patcher, i);
		rows += file_at(patcher, i)->stale_rows;
	}
	if (first)
		diag_note(first->edited.name, 0, "%zu %s out of date%s; the %s newer values", rows,
			  rows == 1 ? "unedited row is" : "unedited rows are",
			  files > 1 ? ", here and in other files" : "",
			  files > 1 ? "files keep their" : "file keeps its");
}

static void free_patcher(struct patcher *patcher)
{
	for (size_t i = 0; i < patcher->transaction.files.count; i++) {
		buf_free(&file_at(patcher, i)->rows);
		free(file_at(patcher, i)->unchanged.places.at);
	}
	transaction_free(&patcher->transaction);
	free_worker(&patcher->own);
	arena_free(&patcher->arena);
}

void tsvpatch_run(const struct transaction_options *options, arg_list operands)
{
	struct patcher patcher = {{options, apply_to_draft, NULL, sizeof(struct patched_file)}};
	bool rows_are_whole;

	transaction_begin(&patcher.transaction);
	open_pool(&patcher);
	rows_read_stored(operands, take_row, &patcher);
	rows_are_whole = diag_status() == STATUS_FINE;
	end_run(&patcher, true);
	pool_finish(patcher.pool, &patcher.own);
	take_later_rows(&patcher);
	/* After a bad row, what is wrong with a file may only follow from the missing rows. */
	for (size_t i = 0; i < patcher.transaction.files.count && !rows_are_whole; i++)
		error_free(&file_at(&patcher, i)->edited.error);
	transaction_commit(&patcher.transaction);
	if (diag_status() != STATUS_TROUBLE)
		note_stale_rows(&patcher);
	free_patcher(&patcher);
}
