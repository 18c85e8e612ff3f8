#include "base/atomic_replace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "base/filename.h"
#include "base/mounts.h"
#include "base/scheduler.h"
#include "base/signals.h"
#include "base/tempfile.h"

/* Syncs wait on the disk, not on a core, and those that wait together share a journal commit. */
enum { SYNC_THREADS = 8 };

struct job {
	const struct replacement *file;
	char *temporary;
	bool staged;
	bool syncs_directory; /* it is the first job in its directory */
	size_t first_made;    /* where in the target's name the first directory we made ends */
	const char *failure;  /* what could not be done */
	int cause;            /* errno, or 0 if `failure` gives the cause itself */
};

struct replacing {
	struct job *jobs;
	size_t count;
	atomic_bool stopped;
	struct signals signals;
};

static bool fail_job(struct job *job, const char *failure, int cause)
{
	job->failure = failure;
	job->cause = cause;
	return false;
}

static bool make_directories(struct job *job)
{
	char *name = job->temporary;

	for (char *slash = strchr(name + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		int cause = 0;

		*slash = '\0';
		if (access(name, F_OK) < 0) {
			cause = mkdir(name, 0777) < 0 && errno != EEXIST ? errno : 0;
			if (!job->first_made)
				job->first_made = (size_t)(slash - name);
		}
		*slash = '/';
		if (cause)
			return fail_job(job, "create its directory", cause);
	}
	return true;
}

/* Cuts the last step off the temporary's name. Returns whether we made what it then names. */
static bool move_to_parent(struct job *job)
{
	size_t length = (size_t)(strrchr(job->temporary, '/') - job->temporary);

	job->temporary[length ? length : 1] = '\0';
	return job->first_made && length >= job->first_made;
}

static bool prepare(struct job *job)
{
	if (job->failure)
		return false;
	if (job->file->creates)
		return make_directories(job);
	/*
	 * Renaming would get past a file's own permissions, which the user set for a reason. The
	 * system lets root write any file, so the mode is checked here too.
	 */
	if (!(job->file->before.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
		return fail_job(job, "write: the file is read-only", 0);
	return faccessat(AT_FDCWD, job->file->target, W_OK, AT_EACCESS) == 0 ||
	       fail_job(job, "write", errno);
}

static bool stage(struct job *job)
{
	const struct replacement *file = job->file;
	const char *failure = tempfile_write(job->temporary, file->bytes,
					     file->creates ? NULL : file->target, &file->before);

	job->staged = !failure;
	return job->staged || fail_job(job, failure, errno);
}

static void stage_one(void *context, size_t index)
{
	struct replacing *replacing = context;

	if (!replacing->stopped &&
	    (signals_pending(&replacing->signals) || !stage(&replacing->jobs[index])))
		replacing->stopped = true;
}

static bool same_time(struct timespec a, struct timespec b)
{
	return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool replace_is_stale(const struct replacement *file)
{
	const struct stat *before = &file->before;
	struct stat now;

	if (lstat(file->target, &now) < 0)
		return !file->creates || errno != ENOENT;
	/* Replacing one of several hard links moves the others' ctime. */
	return file->creates || now.st_ino != before->st_ino || now.st_size != before->st_size ||
	       !same_time(now.st_mtim, before->st_mtim) ||
	       (before->st_nlink == 1 && !same_time(now.st_ctim, before->st_ctim));
}

static bool check_fresh(struct job *job)
{
	return !replace_is_stale(job->file) ||
	       fail_job(job, "replace it: another program has changed it; run again", 0);
}

/* Editors know nothing of our lock, so the last check comes as late as it can. */
static bool install(struct job *job)
{
	if (!check_fresh(job))
		return false;
	if (rename(job->temporary, job->file->target) < 0)
		return fail_job(job, "replace it", errno);
	job->staged = false;
	return true;
}

/* A directory may be closed to reading, and some file systems cannot sync one. */
static void sync_directory(struct job *job)
{
	int fd = open(job->temporary, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd < 0)
		return;
	if (fsync(fd) < 0 && errno != EINVAL && errno != ENOTSUP)
		fail_job(job, "sync its directory", errno);
	close(fd);
}

/* A rename survives a power cut only once its directory is synced, and so does a new directory. */
static void sync_directories(void *context, size_t index)
{
	struct job *job = &((struct replacing *)context)->jobs[index];

	for (bool more = job->syncs_directory; more; sync_directory(job))
		more = move_to_parent(job);
}

/* Takes the jobs in order until one fails. Returns how many did not. */
static size_t for_each_job(struct replacing *replacing, bool (*step)(struct job *job))
{
	size_t done = 0;

	while (done < replacing->count && step(&replacing->jobs[done]))
		done++;
	return done;
}

static size_t commit(struct replacing *replacing)
{
	size_t count = replacing->count;

	if (for_each_job(replacing, prepare) < count)
		return 0;
	scheduler_for_each(count, SYNC_THREADS, stage_one, replacing);
	if (replacing->stopped || for_each_job(replacing, check_fresh) < count ||
	    signals_pending(&replacing->signals))
		return 0;
	return for_each_job(replacing, install);
}

/* Of the directories that we made, those that hold something stay. */
static void clean_up(struct replacing *replacing, size_t written)
{
	for (size_t i = written; i < replacing->count; i++)
		if (replacing->jobs[i].staged)
			unlink(replacing->jobs[i].temporary);
	for (size_t i = replacing->count; i > written; i--)
		while (move_to_parent(&replacing->jobs[i - 1]))
			rmdir(replacing->jobs[i - 1].temporary);
}

static void describe_failure(const struct job *job, const struct job *end, struct error *error)
{
	while (job < end && !job->failure)
		job++;
	if (job < end)
		error_format(error, job->file->name, 0, "cannot %s%s%s", job->failure,
			     job->cause ? ": " : "", job->cause ? strerror(job->cause) : "");
}

static char *temporary_name(struct arena *arena, struct str directory)
{
	char *name = arena_alloc(arena, directory.len + sizeof(TEMPFILE_TEMPLATE));

	memcpy(name, directory.ptr, directory.len);
	memcpy(name + directory.len, TEMPFILE_TEMPLATE, sizeof(TEMPFILE_TEMPLATE));
	return name;
}

/* All that needs memory is done here: running out of it later would leave temporaries behind. */
static struct job *plan_jobs(const struct replacement *files, size_t count, struct arena *arena)
{
	struct job *jobs = arena_zeroed(arena, count * sizeof(*jobs));
	struct table mounts = {0};
	struct table directories = {0};

	mounts_list(&mounts, arena);
	for (size_t i = 0; i < count; i++) {
		struct str target = str_from(files[i].target);
		size_t known = directories.count;

		table_intern(&directories, arena, filename_directory(target), sizeof(struct str));
		jobs[i].file = &files[i];
		jobs[i].temporary = temporary_name(arena, filename_directory(target));
		jobs[i].syncs_directory = directories.count > known;
		if (table_find(&mounts, target))
			jobs[i].failure =
				"replace it: it is a mount point; mount its directory instead";
		else if (filename_descriptor(files[i].name) != FILENAME_NO_DESCRIPTOR)
			jobs[i].failure = "replace it: the name stands for an open descriptor";
	}
	return jobs;
}

size_t replace_files(const struct replacement *files, size_t count, replace_handler *handle)
{
	struct arena arena = {0};
	struct replacing replacing = {.jobs = plan_jobs(files, count, &arena), .count = count};
	struct replace_outcome outcome = {.files = files, .count = count};

	signals_hold(&replacing.signals);
	outcome.written = commit(&replacing);
	clean_up(&replacing, outcome.written);
	scheduler_for_each(outcome.written, SYNC_THREADS, sync_directories, &replacing);
	describe_failure(replacing.jobs, replacing.jobs + count, &outcome.error);
	outcome.interrupted = signals_pending(&replacing.signals);
	handle(&outcome);
	signals_release(&replacing.signals);
	arena_free(&arena);
	return outcome.written;
}
