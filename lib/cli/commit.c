#include "cli/commit.h"

#include "cli/diagnostics.h"
#include "cli/save.h"
#include "cli/stdout.h"

struct commit {
	target_list changing;
	target_refresher *refresh;
	void *context;
};

static struct replacement replacement_of(const struct target *target)
{
	return (struct replacement){target->name, target->real_name.ptr, target->creates,
				    target->before, buf_str(&target->result)};
}

static bool refresh_file(void *context, size_t index, struct replacement *file)
{
	const struct commit *commit = context;
	struct target *target = commit->changing.at[index];

	commit->refresh(commit->context, target);
	if (error_is_set(&target->error)) {
		diag_report(&target->error);
		return false;
	}
	*file = replacement_of(target);
	return target->changes;
}

static void write_files(struct commit *commit, bool verbose)
{
	size_t count = commit->changing.count;
	struct replacement *files = mem_zeroed(count, sizeof(*files));
	size_t written;

	for (size_t i = 0; i < count; i++)
		files[i] = replacement_of(commit->changing.at[i]);
	written = count ? save_files(files, count, refresh_file, commit) : 0;
	for (size_t i = 0; i < written && verbose; i++)
		stdout_report(files[i].name, 0, files[i].creates ? STR("created") : STR("updated"));
	free(files);
}

static void print_diffs(const struct commit *commit)
{
	for (size_t i = 0; i < commit->changing.count; i++) {
		stdout_write(buf_str(&commit->changing.at[i]->result));
		diag_raise(STATUS_FINDINGS);
	}
}

static void note_stale_rows(const target_list *targets)
{
	const struct target *first = NULL;
	size_t files = 0;
	size_t rows = 0;

	for (size_t i = 0; i < targets->count; i++) {
		if (targets->at[i]->stale_rows && files++ == 0)
			first = targets->at[i];
		rows += targets->at[i]->stale_rows;
	}
	if (first)
		diag_note(first->name, 0, "%zu %s out of date%s; the %s newer values", rows,
			  rows == 1 ? "unedited row is" : "unedited rows are",
			  files > 1 ? ", here and in other files" : "",
			  files > 1 ? "files keep their" : "file keeps its");
}

void commit_targets(const struct patch_options *options, const target_list *targets,
		    target_refresher *refresh, void *context)
{
	struct commit commit = {.refresh = refresh, .context = context};

	for (size_t i = 0; i < targets->count; i++) {
		if (error_is_set(&targets->at[i]->error))
			diag_report(&targets->at[i]->error);
		else if (targets->at[i]->changes)
			VEC_PUSH(commit.changing, targets->at[i]);
	}
	if (diag_status() == STATUS_TROUBLE && !options->target.diff)
		diag_note(STR_NONE, 0, "no file was written");
	else if (diag_status() != STATUS_TROUBLE && options->target.diff)
		print_diffs(&commit);
	else if (diag_status() != STATUS_TROUBLE)
		write_files(&commit, options->verbose);
	if (diag_status() != STATUS_TROUBLE)
		note_stale_rows(targets);
	free(commit.changing.at);
}
