#include "cmd/tsvpatch.h"

#include <errno.h>

#include "base/filename.h"
#include "base/pool.h"
#include "base/threads.h"
#include "cli/diagnostics.h"
#include "cli/input_rows.h"

/*
 * A file's rows mostly come in one run, and it is worked on as soon as that run ends. If more of
 * its rows come later, it is worked on again at the end.
 */

/* Past this size, a run is sifted while it is still being read. */
enum { LONGEST_BATCH = 4 << 20 };

/* Room that saves growing a batch step by step. Only a few are held at a time. */
enum { USUAL_BATCH = 64 << 10 };

/* A file, under however many names the rows know it. */
struct patched_file {
	struct target target;
	struct batch batch; /* the rows for the next task */
	struct batch later; /* those that came after its first run */
};

struct known_name {
	struct str name;
	struct patched_file *file; /* NULL if the name leads nowhere */
};

struct patcher {
	const struct patch_options *options;
	struct arena arena;
	struct table by_name, by_real_name;
	const struct known_name *latest;
	target_list targets;
	struct pool *pool;
	struct bench bench;
	struct patched_file *running; /* the file whose first run is being read */
	bool is_on_bench;             /* that file has been opened already */
	struct buf scratch;
	struct known_directory directory;
};

static void finish_file(const struct patcher *patcher, struct patched_file *file,
			struct bench *bench)
{
	target_sift(&file->target, bench, &file->batch);
	batch_free(&file->batch);
	target_compute(&file->target, bench, &patcher->options->target);
}

static void work_on_file(void *context, void *bench, void *task)
{
	const struct patcher *patcher = context;
	struct patched_file *file = task;

	target_open(&file->target, bench, &patcher->options->target);
	finish_file(patcher, file, bench);
}

static void release_bench(void *bench)
{
	bench_free(bench);
}

static void start_task(struct patcher *patcher, struct patched_file *file, bool is_last)
{
	if (is_last || !pool_offer(patcher->pool, file))
		work_on_file(patcher, &patcher->bench, file);
}

static void end_run(struct patcher *patcher, bool is_last)
{
	if (patcher->is_on_bench)
		finish_file(patcher, patcher->running, &patcher->bench);
	else if (patcher->running)
		start_task(patcher, patcher->running, is_last);
	patcher->running = NULL;
	patcher->is_on_bench = false;
}

static struct patched_file *resolve_file(struct patcher *patcher, struct str name, uint32_t line)
{
	struct patched_file *file;

	if (str_is(name, "-")) {
		diag_trouble(name, line,
			     "these rows came from standard input, so there is no file to edit; "
			     "give the reader a file's name, or use tsv2yaml");
		return NULL;
	}
	if (!filename_resolve_near(&patcher->directory, &patcher->scratch, name.ptr)) {
		diag_trouble(name, 0, "cannot read: %s", strerror(errno));
		return NULL;
	}
	file = table_intern(&patcher->by_real_name, &patcher->arena, buf_str(&patcher->scratch),
			    sizeof(*file));
	if (file->target.name.len == 0) {
		file->target.name = name;
		VEC_PUSH(patcher->targets, &file->target);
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
	if (!patcher->is_on_bench)
		target_open(&file->target, &patcher->bench, &patcher->options->target);
	patcher->is_on_bench = true;
	target_sift(&file->target, &patcher->bench, &file->batch);
}

static void open_pool(struct patcher *patcher)
{
	patcher->pool = pool_new(
		(struct pool_job){work_on_file, release_bench, patcher, sizeof(struct bench)});
}

static struct patched_file *file_at(const struct patcher *patcher, size_t index)
{
	return (struct patched_file *)patcher->targets.at[index];
}

static void take_later_rows(struct patcher *patcher)
{
	open_pool(patcher);
	for (size_t i = 0; i < patcher->targets.count; i++) {
		struct patched_file *file = file_at(patcher, i);

		file->batch = file->later;
		if (file->batch.lines.len)
			start_task(patcher, file, i + 1 == patcher->targets.count);
	}
	pool_finish(patcher->pool, &patcher->bench);
}

static void refresh(void *context, struct target *target)
{
	struct patcher *patcher = context;

	work_on_file(patcher, &patcher->bench, target);
}

void tsvpatch_run(struct patch_options *options, arg_list operands)
{
	struct patcher patcher = {.options = options};
	bool rows_are_whole;

	clock_gettime(CLOCK_REALTIME, &options->target.started);
	options->target.threads = threads_count_cores();
	open_pool(&patcher);
	rows_read_stored(operands, take_row, &patcher);
	rows_are_whole = diag_status() == STATUS_FINE;
	end_run(&patcher, true);
	pool_finish(patcher.pool, &patcher.bench);
	take_later_rows(&patcher);
	/* After a bad row, what is wrong with the files may only follow from the rows that are
	 * missing. */
	commit_targets(options, rows_are_whole ? &patcher.targets : &(target_list){0}, refresh,
		       &patcher);
	for (size_t i = 0; i < patcher.targets.count; i++)
		target_free(patcher.targets.at[i]);
	free(patcher.targets.at);
	bench_free(&patcher.bench);
	buf_free(&patcher.scratch);
	filename_forget(&patcher.directory);
	arena_free(&patcher.arena);
}
