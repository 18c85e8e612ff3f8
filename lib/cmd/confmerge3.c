#include "cmd/confmerge3.h"

#include <errno.h>

#include "base/filename.h"
#include "cli/input_options.h"
#include "cli/options.h"
#include "cli/pattern_arguments.h"
#include "cli/save.h"
#include "cli/stdout.h"
#include "merge/three_way.h"
#include "merge/version.h"

enum { USUAL_MARKER_SIZE = 7, LARGEST_MARKER_SIZE = 1000 };

struct merge_job {
	const char *const *names;
	struct file files[THEIRS + 1];
	struct criteria criteria;
	struct three_way merge;
};

static size_t marker_size_of(const char *argument)
{
	uint32_t size = USUAL_MARKER_SIZE;

	if (argument &&
	    (!str_to_u32(str_from(argument), &size) || size == 0 || size > LARGEST_MARKER_SIZE))
		options_refuse("--marker-size takes a number from 1 to %d", LARGEST_MARKER_SIZE);
	return size;
}

/* Without a label, any operand may tell the format, as OURS cannot if it is a pipe. */
static struct str name_for_format(const char *const *names)
{
	const char *chosen = NULL;

	for (enum side side = OURS; side <= THEIRS; side++) {
		const struct format *format = format_of_name(str_from(names[side]));

		if (format && chosen &&
		    !format_same_syntax(format, format_of_name(str_from(chosen))))
			diag_die("%s and %s have different formats", chosen, names[side]);
		if (format && !chosen)
			chosen = names[side];
	}
	return str_from(chosen ? chosen : names[OURS]);
}

static bool is_regular(const struct merge_job *job, enum side side)
{
	return S_ISREG(job->files[side].status.st_mode) && strcmp(job->names[side], "-") != 0 &&
	       filename_descriptor(str_from(job->names[side])) == FILENAME_NO_DESCRIPTOR;
}

static bool read_side(struct merge_job *job, enum side side)
{
	struct file *file = &job->files[side];
	struct error error = {0};

	if (!file_read(file, job->names[side], &error)) {
		diag_report(&error);
		return false;
	}
	job->merge.inputs.texts[side] = buf_str(&file->text);
	job->merge.inputs.paths[side] =
		is_regular(job, side) && !file->encoding ? job->names[side] : NULL;
	return true;
}

static bool merge_texts(struct merge_job *job)
{
	struct error error = {0};

	three_way_free(&job->merge);
	if (three_way_merge(&job->merge, &error) &&
	    file_encode(&job->merge.result, job->files[OURS].encoding, job->merge.inputs.name,
			&error))
		return true;
	diag_report(&error);
	return false;
}

static bool describe_result(const struct merge_job *job, struct replacement *file)
{
	file->before = job->files[OURS].status;
	file->bytes = buf_str(&job->merge.result);
	return !str_equal(file->bytes, job->merge.inputs.texts[OURS]);
}

static bool merge_again(void *context, size_t index, struct replacement *file)
{
	struct merge_job *job = context;

	(void)index;
	return read_side(job, OURS) && merge_texts(job) && describe_result(job, file);
}

static void save_result(struct merge_job *job)
{
	struct replacement file = {.name = str_from(job->names[OURS])};
	struct buf target = {0};

	if (!filename_resolve(&target, job->names[OURS]))
		diag_trouble(file.name, 0, "cannot write: %s", strerror(errno));
	file.target = buf_cstr(&target);
	if (diag_status() == STATUS_FINE && describe_result(job, &file))
		save_files(&file, 1, merge_again, job);
	buf_free(&target);
}

static void report_conflicts(const struct merge_job *job, struct str name)
{
	for (struct str rest = buf_str(&job->merge.conflicts); rest.len;) {
		diag_note(name, 0, "%s", str_cut(&rest, '\0').ptr);
		diag_raise(STATUS_FINDINGS);
	}
}

void confmerge3_run(const char *const *names, const struct confmerge3_options *options)
{
	struct merge_job job = {names};

	for (size_t i = 0; i < options->keys.count; i++)
		item_key_from_argument(&job.criteria.key, "--key", options->keys.at[i]);
	job.merge = (struct three_way){
		.inputs.name = options->label ? str_from(options->label) : name_for_format(names),
		.format = input_format(),
		.criteria = &job.criteria,
		.marker_size = marker_size_of(options->marker_size),
	};
	if (read_side(&job, OURS) && read_side(&job, BASE) && read_side(&job, THEIRS) &&
	    merge_texts(&job)) {
		if (options->to_stdout || !is_regular(&job, OURS))
			stdout_write(buf_str(&job.merge.result));
		else
			save_result(&job);
	}
	if (diag_status() == STATUS_FINE)
		report_conflicts(&job, str_from(options->label ? options->label : names[OURS]));
	for (enum side side = OURS; side <= THEIRS; side++)
		buf_free(&job.files[side].text);
	three_way_free(&job.merge);
	criteria_free(&job.criteria);
}
