/*
 * A file cannot carry its own lock: a rename replaces it, and opening it for writing makes
 * overlayfs copy it. A directory takes only shared fcntl locks, but anyone can ask who else has
 * one, and that is enough. A run first marks the lowest directory that holds all of its files,
 * and then looks for others' marks on every directory above each file. Of two runs that share a
 * file, the later one must see the other's mark. It takes its own away, and tries again.
 *
 * A mark covers the span of the hashes of the files' last names, so that runs on different files
 * of one directory seldom wait for each other.
 */
#include "base/lock.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "base/filename.h"
#include "base/hash.h"
#include "base/random.h"

/* In microseconds. */
enum { SHORTEST_PAUSE = 500, LONGEST_PAUSE = 32000, PATIENCE = 60000000 };

enum { HASH_BITS = 30 };

struct lock_request {
	arg_list files;
	struct str marked; /* the directory, with its final slash */
	int fd;            /* open on it */
	struct flock span;
	struct buf scratch;
	pid_t rival; /* the last one seen; 0 if it is in another container */
};

static int open_directory(struct lock_request *request, struct str name)
{
	buf_set(&request->scratch, name);
	return open(buf_cstr(&request->scratch), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* A directory that is yet to be made, or that cannot be read, gives way to its parent. */
static void choose_directory(struct lock_request *request)
{
	struct str common = str_from(request->files.at[0]);

	for (size_t i = 1; i < request->files.count; i++)
		common.len = str_common_prefix(common, str_from(request->files.at[i]));
	for (; request->fd < 0 && common.len; common.len--) {
		request->marked = common = filename_directory(common);
		request->fd = open_directory(request, common);
	}
}

static void choose_span(struct lock_request *request)
{
	off_t lowest = (off_t)1 << HASH_BITS;
	off_t highest = 0;

	for (size_t i = 0; i < request->files.count; i++) {
		struct str name = filename_last(str_from(request->files.at[i]));
		off_t hash = (off_t)(hash_finish(hash_text(0, name)) >> (64 - HASH_BITS));

		lowest = hash < lowest ? hash : lowest;
		highest = hash > highest ? hash : highest;
	}
	request->span = (struct flock){
		.l_whence = SEEK_SET, .l_start = lowest, .l_len = highest - lowest + 1};
}

static bool set_mark(struct lock_request *request, short type)
{
	request->span.l_type = type;
	return fcntl(request->fd, F_SETLK, &request->span) == 0;
}

static bool is_marked_by_rival(struct lock_request *request, struct str directory)
{
	/* Closing a second descriptor of the marked directory would remove our mark. */
	int fd = str_equal(directory, request->marked) ? request->fd
						       : open_directory(request, directory);
	struct flock found = request->span;
	bool marked;

	found.l_type = F_WRLCK;
	/* A lock without an end is no mark: some other program has locked the whole directory. */
	marked = fd >= 0 && fcntl(fd, F_GETLK, &found) == 0 && found.l_type != F_UNLCK &&
		 found.l_len != 0;
	if (marked)
		request->rival = found.l_pid;
	if (fd >= 0 && fd != request->fd)
		close(fd);
	return marked;
}

static bool has_rival(struct lock_request *request)
{
	struct str previous = STR_NONE;

	for (size_t i = 0; i < request->files.count; i++) {
		struct str file = str_from(request->files.at[i]);

		for (size_t at = str_common_prefix(previous, file); at < file.len; at++)
			if (file.ptr[at] == '/' &&
			    is_marked_by_rival(request, (struct str){file.ptr, at + 1}))
				return true;
		previous = file;
	}
	return false;
}

/* The length is random, so that two runs that saw each other do not meet again. */
static long pause_up_to(long longest)
{
	long length = (long)(random_number() % (unsigned long)longest);

	nanosleep(&(struct timespec){.tv_nsec = length * 1000}, NULL);
	return length;
}

static bool wait_for_turn(struct lock_request *request)
{
	long longest = SHORTEST_PAUSE;
	long waited = 0;
	pid_t awaited = 0;

	while (set_mark(request, F_RDLCK) && has_rival(request)) {
		set_mark(request, F_UNLCK);
		if (request->rival != awaited)
			waited = 0;
		if (waited > PATIENCE)
			return false;
		awaited = request->rival;
		waited += pause_up_to(longest);
		if (longest < LONGEST_PAUSE)
			longest *= 2;
	}
	return true;
}

bool lock_take(struct lock *lock, arg_list files, struct error *error)
{
	struct lock_request request = {.files = files, .fd = -1};
	bool taken = true;

	if (files.count) {
		choose_directory(&request);
		choose_span(&request);
		taken = wait_for_turn(&request);
	}
	buf_free(&request.scratch);
	lock->fd = request.fd;
	if (taken)
		return true;
	lock_release(lock);
	return FAIL(error, STR_NONE, 0,
		    "gave up after a minute of waiting for process %ld, which is writing in the "
		    "same directories; let it finish, and run again",
		    (long)request.rival);
}

void lock_release(struct lock *lock)
{
	if (lock->fd >= 0)
		close(lock->fd);
	lock->fd = -1;
}
