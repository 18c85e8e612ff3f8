#include "cmd/patch.h"

#include <errno.h>
#include <stdatomic.h>
#include <time.h>

#include "base/filename.h"
#include "base/workers.h"
#include "cmd/input.h"
#include "cmd/out.h"
#include "cmd/save.h"
#include "edit/unified.h"

/* A file, under however many names the rows know it. */
struct target {
	struct str real_name;
	struct str name; /* the first that was seen */
	struct buf rows;
	bool has_del_rows;

	bool changes, creates;
	struct stat before;
	struct buf result; /* its new bytes, or its diff */
	struct error error;
};

struct known_name {
	struct str name;
	struct target *target; /* NULL if the name leads nowhere */
};

struct patcher {
	const struct patch_options *options;
	struct timespec started;
	struct arena arena;
	struct table by_name, by_real_name;
	const struct known_name *latest;
	VEC(struct target *) targets;
	struct buf scratch;
	atomic_size_t next;
};

static struct target *resolve_target(struct patcher *patcher, struct str name, uint32_t line)
{
	struct target *target;

	if (str_is(name, "-")) {
		diag_trouble(name, line,
			     "these rows came from standard input, so there is no file to "
			     "edit; give the reader a file's name, or use tsv2yaml");
		return NULL;
	}
	if (!filename_resolve(&patcher->scratch, name.ptr)) {
		diag_trouble(name, 0, "cannot read: %s", strerror(errno));
		return NULL;
	}
	target = table_intern(&patcher->by_real_name, &patcher->arena, buf_str(&patcher->scratch),
			      sizeof(*target));
	if (target->name.len == 0) {
		target->name = name;
		VEC_PUSH(patcher->targets, target);
	}
	return target;
}

static struct target *target_for(struct patcher *patcher, const struct row *row)
{
	size_t known_before = patcher->by_name.count;
	struct known_name *known;

	if (patcher->latest && str_equal(patcher->latest->name, row->file))
		return patcher->latest->target;
	known = table_intern(&patcher->by_name, &patcher->arena, row->file, sizeof(*known));
	if (patcher->by_name.count > known_before)
		known->target = resolve_target(patcher, known->name, row->line);
	patcher->latest = known;
	return known->target;
}

static void keep_row(void *context, const struct row *row)
{
	struct target *target = target_for(context, row);

	if (!target)
		return;
	buf_add(&target->rows, row->raw);
	buf_add_char(&target->rows, '\n');
	target->has_del_rows |= row->type == TYPE_DEL;
}

static bool read_target(const struct patcher *patcher, struct target *target, struct file *file)
{
	struct stat status;
	bool exists = stat(target->name.ptr, &status) == 0;

	if (exists && !S_ISREG(status.st_mode))
		return FAIL(&target->error, target->name, 0,
			    "not a regular file, so it cannot be edited");
	if (exists || errno != ENOENT)
		return file_read(file, target->name.ptr, &target->error);
	file->text.len = 0;
	file->encoding = NULL;
	target->creates = true;
	return patcher->options->change.create ||
	       FAIL(&target->error, target->name, 0, "no such file; to make it, give --create");
}

/* By ctime: no program can set it, and a file with an mtime in the future stays editable. */
static bool check_not_newer(const struct patcher *patcher, struct target *target)
{
	struct timespec written = target->before.st_ctim;
	struct timespec started = patcher->started;

	if (target->creates || patcher->options->change.force || written.tv_sec < started.tv_sec ||
	    (written.tv_sec == started.tv_sec && written.tv_nsec <= started.tv_nsec))
		return true;
	return FAIL(&target->error, target->name, 0,
		    "written after tsvpatch started, so the rows may be out of date; "
		    "run again, or give --force");
}

/* patch(1) takes no link, no absolute name and no "..", so those become the way from here. */
static struct str name_for_diff(const struct target *target, struct buf *here)
{
	struct stat status;
	bool is_link = lstat(target->name.ptr, &status) == 0 && S_ISLNK(status.st_mode);

	if (!(is_link || target->name.ptr[0] == '/' || str_contains(target->name, STR("../"))) ||
	    !filename_resolve(here, "."))
		return target->name;
	buf_add_char(here, '/');
	return str_skip(target->real_name,
			str_starts(target->real_name, buf_str(here)) ? here->len : 0);
}

static void keep_result(const struct patcher *patcher, struct target *target, struct change *change,
			const struct file *file)
{
	target->changes = true;
	target->before = file->status;
	if (!check_not_newer(patcher, target))
		return;
	if (patcher->options->diff) {
		unified_add(&target->result, name_for_diff(target, &change->scratch),
			    target->creates, &change->edits, change->old_text,
			    buf_str(&change->new_text));
		return;
	}
	target->result = change->new_text;
	change->new_text = (struct buf){0};
	file_encode(&target->result, file->encoding, target->name, &target->error);
}

static void compute_target(const struct patcher *patcher, struct target *target,
			   struct change *change, struct file *file)
{
	if (!read_target(patcher, target, file))
		return;
	change->name = target->name;
	change->old_text = buf_str(&file->text);
	change->creates = target->creates;
	change->rows = buf_str(&target->rows);
	change->has_del_rows = target->has_del_rows;
	change->error = &target->error;
	if (change_compute(change) && change->edits.list.count &&
	    !str_equal(change->old_text, buf_str(&change->new_text)))
		keep_result(patcher, target, change, file);
}

static void *compute_targets(void *context)
{
	struct patcher *patcher = context;
	struct change change = {.options = &patcher->options->change};
	struct file file = {0};
	size_t index;

	while ((index = patcher->next++) < patcher->targets.count) {
		compute_target(patcher, patcher->targets.at[index], &change, &file);
		buf_free(&patcher->targets.at[index]->rows);
	}
	change_free(&change);
	buf_free(&file.text);
	return NULL;
}

static void compute(struct patcher *patcher)
{
	size_t count = patcher->targets.count;
	size_t cores = count > 1 ? workers_cores() : 1;

	workers_run(count < cores ? count : cores, compute_targets, patcher);
	for (size_t i = 0; i < count; i++)
		if (error_is_set(&patcher->targets.at[i]->error))
			diag_report(&patcher->targets.at[i]->error);
}

static void print_diffs(const struct patcher *patcher)
{
	for (size_t i = 0; i < patcher->targets.count; i++) {
		out_write(buf_str(&patcher->targets.at[i]->result));
		if (patcher->targets.at[i]->changes)
			diag_raise(STATUS_FINDINGS);
	}
}

static bool refuse_stale(void *unused, size_t index, struct replacement *file)
{
	(void)unused;
	(void)index;
	diag_trouble(file->name, 0, "another program has changed it; run again");
	return false;
}

static void write_files(const struct patcher *patcher)
{
	VEC(struct replacement) files = {0};
	size_t written = 0;

	for (size_t i = 0; i < patcher->targets.count; i++) {
		const struct target *target = patcher->targets.at[i];

		if (target->changes)
			VEC_PUSH(files, (struct replacement){target->name, target->real_name.ptr,
							     target->creates, target->before,
							     buf_str(&target->result)});
	}
	if (files.count)
		written = save_files(files.at, files.count, refuse_stale, NULL);
	for (size_t i = 0; i < written && i < files.count && patcher->options->verbose; i++)
		out_report(files.at[i].name, 0,
			   files.at[i].creates ? STR("created") : STR("updated"));
	free(files.at);
}

static void free_patcher(struct patcher *patcher)
{
	for (size_t i = 0; i < patcher->targets.count; i++) {
		buf_free(&patcher->targets.at[i]->rows);
		buf_free(&patcher->targets.at[i]->result);
	}
	free(patcher->targets.at);
	buf_free(&patcher->scratch);
	arena_free(&patcher->arena);
}

void patch_run(const struct patch_options *options, arg_list operands)
{
	struct patcher patcher = {.options = options};

	clock_gettime(CLOCK_REALTIME, &patcher.started);
	rows_read(operands, keep_row, &patcher);
	if (diag_status() == STATUS_FINE)
		compute(&patcher);
	if (diag_status() == STATUS_FINE)
		(options->diff ? print_diffs : write_files)(&patcher);
	else if (!options->diff)
		diag_note(STR_NONE, 0, "no file was written");
	free_patcher(&patcher);
}
