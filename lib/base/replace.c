#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/filename.h"
#include "base/mem.h"
#include "base/temporary.h"
#include "base/workers.h"
#include "cmd/diag.h"

/* Syncs wait on the disk, not on a core, and those that wait together share a journal commit. */
enum { SYNC_THREADS = 8 };

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
				    SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

struct job {
	const struct replacement *file;
	char *temporary;
	bool staged;
	size_t first_made;   /* where in the target's name the first directory we made ends */
	const char *failure; /* what could not be done */
	int cause;           /* errno, or 0 if the file changed under us */
};

struct transaction {
	struct job *jobs;
	size_t count;
	atomic_size_t next;
	atomic_bool stopped;
	sigset_t blocked;
	mode_t new_mode;
};

static bool fail_job(struct job *job, const char *failure, int cause)
{
	job->failure = failure;
	job->cause = cause;
	return false;
}

/* A signal that is ignored, as under nohup, would show as pending if it were blocked. */
static void block_signals(sigset_t *blocked, sigset_t *previous)
{
	sigemptyset(blocked);
	for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
		struct sigaction action;

		if (sigaction(fatal_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
			sigaddset(blocked, fatal_signals[i]);
	}
	pthread_sigmask(SIG_BLOCK, blocked, previous);
}

static bool is_interrupted(const struct transaction *transaction)
{
	sigset_t pending;

	sigpending(&pending);
	for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
		if (sigismember(&pending, fatal_signals[i]) &&
		    sigismember(&transaction->blocked, fatal_signals[i]))
			return true;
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

/* Leaves those that hold something. It uses up the temporary's name. */
static void remove_directories(struct job *job)
{
	char *slash;

	while (job->first_made && (slash = strrchr(job->temporary, '/')) &&
	       (size_t)(slash - job->temporary) >= job->first_made) {
		*slash = '\0';
		rmdir(job->temporary);
	}
}

static bool prepare(struct job *job)
{
	if (job->file->creates)
		return make_directories(job);
	/* Renaming would get past a file's own permissions, which the user set for a reason. */
	return faccessat(AT_FDCWD, job->file->target, W_OK, AT_EACCESS) == 0 ||
	       fail_job(job, "write", errno);
}

static bool stage(const struct transaction *transaction, struct job *job)
{
	const struct replacement *file = job->file;
	struct stat fresh = {.st_mode = transaction->new_mode};
	const char *failure =
		temporary_write(job->temporary, file->bytes, file->creates ? NULL : file->target,
				file->creates ? &fresh : &file->before);

	job->staged = !failure;
	return job->staged || fail_job(job, failure, errno);
}

static void *stage_all(void *context)
{
	struct transaction *transaction = context;
	size_t index;

	while (!transaction->stopped && (index = transaction->next++) < transaction->count)
		if (is_interrupted(transaction) || !stage(transaction, &transaction->jobs[index]))
			transaction->stopped = true;
	return NULL;
}

static bool same_time(struct timespec a, struct timespec b)
{
	return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool is_as_read(struct job *job)
{
	const struct stat *before = &job->file->before;
	struct stat now;

	if (lstat(job->file->target, &now) < 0)
		return (job->file->creates && errno == ENOENT) ||
		       fail_job(job, "replace it", errno);
	/* Replacing one of several hard links moves the others' ctime. */
	return (!job->file->creates && now.st_ino == before->st_ino &&
		now.st_size == before->st_size && same_time(now.st_mtim, before->st_mtim) &&
		(before->st_nlink > 1 || same_time(now.st_ctim, before->st_ctim))) ||
	       fail_job(job, "replace it", 0);
}

/* The lock closes the gap between check and rename against other runs of these programs. */
static bool install(struct job *job)
{
	struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
	int fd = open(job->file->target, O_WRONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd >= 0 && fcntl(fd, F_SETLK, &lock) < 0 && (errno == EAGAIN || errno == EACCES))
		fail_job(job, "replace it", 0);
	else if (is_as_read(job) && rename(job->temporary, job->file->target) < 0)
		fail_job(job, "replace it", errno);
	if (fd >= 0)
		close(fd);
	job->staged = job->failure != NULL;
	return !job->staged;
}

/* Takes the jobs in order until one fails. Returns how many did not. */
static size_t for_each_job(struct transaction *transaction, bool (*step)(struct job *job))
{
	size_t done = 0;

	while (done < transaction->count && step(&transaction->jobs[done]))
		done++;
	return done;
}

static size_t commit(struct transaction *transaction)
{
	size_t count = transaction->count;

	if (for_each_job(transaction, prepare) < count)
		return 0;
	workers_run(count < SYNC_THREADS ? count : SYNC_THREADS, stage_all, transaction);
	if (transaction->stopped || for_each_job(transaction, is_as_read) < count ||
	    is_interrupted(transaction))
		return 0;
	return for_each_job(transaction, install);
}

static void clean_up(struct transaction *transaction, size_t written)
{
	for (size_t i = written; i < transaction->count; i++)
		if (transaction->jobs[i].staged)
			unlink(transaction->jobs[i].temporary);
	for (size_t i = transaction->count; i > written; i--)
		remove_directories(&transaction->jobs[i - 1]);
}

static void report(const struct transaction *transaction, size_t written)
{
	bool interrupted = is_interrupted(transaction);

	for (size_t i = 0; i < transaction->count; i++) {
		const struct job *job = &transaction->jobs[i];

		if (job->failure)
			diag_trouble(
				job->file->name, 0, "cannot %s: %s", job->failure,
				job->cause ? strerror(job->cause)
					   : "another program has changed or locked it; run again");
	}
	if (written == transaction->count) {
		if (interrupted)
			diag_note(STR_NONE, 0, "interrupted, after every file was written");
		return;
	}
	for (size_t i = 0; i < written; i++)
		diag_note(transaction->jobs[i].file->name, 0, "written");
	diag_trouble(STR_NONE, 0, "%sno %sfile was written", interrupted ? "interrupted; " : "",
		     written ? "other " : "");
}

static char *temporary_name(struct arena *arena, const char *target)
{
	struct str directory = filename_directory(str_from(target));
	char *name = arena_alloc(arena, directory.len + sizeof(TEMPORARY_TEMPLATE));

	memcpy(name, directory.ptr, directory.len);
	memcpy(name + directory.len, TEMPORARY_TEMPLATE, sizeof(TEMPORARY_TEMPLATE));
	return name;
}

size_t replace_files(const struct replacement *files, size_t count)
{
	struct transaction transaction = {.count = count};
	struct arena arena = {0};
	mode_t mask = umask(0);
	sigset_t previous;
	size_t written;

	umask(mask);
	transaction.new_mode = 0666 & ~mask;
	transaction.jobs = arena_zeroed(&arena, count * sizeof(struct job));
	for (size_t i = 0; i < count; i++) {
		transaction.jobs[i].file = &files[i];
		transaction.jobs[i].temporary = temporary_name(&arena, files[i].target);
	}
	block_signals(&transaction.blocked, &previous);
	written = commit(&transaction);
	clean_up(&transaction, written);
	report(&transaction, written);
	pthread_sigmask(SIG_SETMASK, &previous, NULL);
	arena_free(&arena);
	return written;
}

static bool inspect(struct replacement *file, struct buf *target, struct file *old,
		    struct error *error)
{
	if (!filename_resolve(target, file->name.ptr))
		return FAIL(error, file->name, 0, "cannot write: %s", strerror(errno));
	file->target = buf_cstr(target);
	file->creates = stat(file->name.ptr, &file->before) < 0;
	if (file->creates)
		return true;
	if (!S_ISREG(file->before.st_mode))
		return FAIL(error, file->name, 0, "not a regular file, so it cannot be replaced");
	return (size_t)file->before.st_size != file->bytes.len ||
	       file_read_bytes(old, file->target, error);
}

void replace_one(const char *name, struct str bytes)
{
	struct replacement file = {.name = str_from(name), .bytes = bytes};
	struct error error = {0};
	struct buf target = {0};
	struct file old = {0};

	if (!inspect(&file, &target, &old, &error))
		diag_report(&error);
	else if (!old.text.ptr || !str_equal(buf_str(&old.text), bytes))
		replace_files(&file, 1);
	buf_free(&target);
	buf_free(&old.text);
}
