#include "cli/target.h"

#include <errno.h>

#include "base/filename.h"
#include "edit/unified_diff.h"

static const struct format *open_missing(struct target *target, struct bench *bench,
					 const struct target_options *options)
{
	const struct format *format = format_of_name(target->name);

	if (!options->change.create) {
		error_format(&target->error, target->name, 0,
			     "no such file; to make it, give --create");
		return NULL;
	}
	target->creates = true;
	bench->file.text.len = 0;
	bench->file.encoding = NULL;
	source_clear(&bench->source);
	bench->source.text = STR_NONE;
	return format ? format : &yaml_format;
}

void target_open(struct target *target, struct bench *bench, const struct target_options *options)
{
	struct stat status;
	bool exists = stat(target->name.ptr, &status) == 0;
	bool is_missing = !exists && errno == ENOENT;

	error_free(&target->error);
	target->changes = target->creates = false;
	target->result.len = target->stale_rows = 0;
	bench->source.wants_spans = true;
	bench->source.threads = options->threads;
	bench->format = NULL;
	if (is_missing)
		bench->format = open_missing(target, bench, options);
	else if (exists && !S_ISREG(status.st_mode))
		error_format(&target->error, target->name, 0,
			     "not a regular file, so it cannot be edited");
	else if (file_read(&bench->file, target->name.ptr, &target->error))
		bench->format = format_read(NULL, &bench->source, target->name,
					    buf_str(&bench->file.text), &target->error);
	sieve_start(&bench->sieve, bench->format ? &bench->source : NULL);
}

void target_sift(struct target *target, struct bench *bench, struct batch *batch)
{
	sieve_sift(&bench->sieve, batch, &target->unchanged, &target->rows);
}

/* By ctime: no program can set it, and a file with an mtime in the future stays editable. */
static bool check_not_newer(struct target *target, const struct target_options *options)
{
	struct timespec written = target->before.st_ctim;
	struct timespec started = options->started;

	if (target->creates || options->change.force || written.tv_sec < started.tv_sec ||
	    (written.tv_sec == started.tv_sec && written.tv_nsec <= started.tv_nsec))
		return true;
	return FAIL(&target->error, target->name, 0,
		    "written after tsvpatch started, so the rows may be out of date; run again, or "
		    "give --force");
}

/* patch and git take no link, no absolute name and no "..", so a diff has the way from here. */
static struct str name_for_diff(const struct target *target, struct buf *here)
{
	if (!filename_resolve(here, "."))
		return target->name;
	if (!str_ends(buf_str(here), STR("/")))
		buf_add_char(here, '/');
	return str_skip(target->real_name,
			str_starts(target->real_name, buf_str(here)) ? here->len : 0);
}

static void keep_result(struct target *target, struct bench *bench,
			const struct target_options *options, const struct file *file)
{
	struct change *change = &bench->change;

	target->changes = true;
	if (options->diff) {
		unified_add(&target->result, name_for_diff(target, &bench->scratch),
			    target->creates, &change->edits, change->old_text,
			    buf_str(&change->new_text));
		return;
	}
	buf_free(&target->result);
	target->result = change->new_text;
	change->new_text = (struct buf){0};
	file_encode(&target->result, file->encoding, target->name, &target->error);
}

void target_compute_parsed(struct target *target, struct bench *bench,
			   const struct target_options *options, const struct file *file,
			   const struct format *format, const struct source *source)
{
	struct change *change = &bench->change;

	change->options = &options->change;
	change->name = target->name;
	change->old_text = buf_str(&file->text);
	change->format = format;
	change->source = source;
	change->creates = target->creates;
	change->rows = buf_str(&target->rows);
	change->unchanged = &target->unchanged;
	change->error = &target->error;
	target->before = file->status;
	if (target->rows.len == 0 || !change_compute(change))
		return;
	target->stale_rows = change->stale_rows;
	if (change->edits.list.count && !str_equal(change->old_text, buf_str(&change->new_text)) &&
	    (!change->has_unstamped || check_not_newer(target, options)))
		keep_result(target, bench, options, file);
}

void target_compute(struct target *target, struct bench *bench,
		    const struct target_options *options)
{
	if (bench->format)
		target_compute_parsed(target, bench, options, &bench->file, bench->format,
				      &bench->source);
}

void target_free(struct target *target)
{
	buf_free(&target->rows);
	free(target->unchanged.places.at);
	buf_free(&target->result);
	error_free(&target->error);
}

void bench_free(struct bench *bench)
{
	buf_free(&bench->file.text);
	source_free(&bench->source);
	sieve_free(&bench->sieve);
	change_free(&bench->change);
	buf_free(&bench->scratch);
}
