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

struct claim {
	arg_list files;
	struct str marked; /* the directory, with its final slash */
	int fd;            /* open on it */
	struct flock span;
	struct buf scratch;
	pid_t rival; /* the last one seen; 0 if it is in another container */
};

static size_t common_length(struct str a, struct str b)
{
	size_t length = 0;

	while (length < a.len && length < b.len && a.ptr[length] == b.ptr[length])
		length++;
	return length;
}

static int open_directory(struct claim *claim, struct str name)
{
	buf_set(&claim->scratch, name);
	return open(buf_cstr(&claim->scratch), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* A directory that is yet to be made, or that cannot be read, gives way to its parent. */
static void choose_directory(struct claim *claim)
{
	struct str common = str_from(claim->files.at[0]);

	for (size_t i = 1; i < claim->files.count; i++)
		common.len = common_length(common, str_from(claim->files.at[i]));
	for (; claim->fd < 0 && common.len; common.len--) {
		claim->marked = common = filename_directory(common);
		claim->fd = open_directory(claim, common);
	}
}

static void choose_span(struct claim *claim)
{
	off_t lowest = (off_t)1 << HASH_BITS;
	off_t highest = 0;

	for (size_t i = 0; i < claim->files.count; i++) {
		struct str name = filename_last(str_from(claim->files.at[i]));
		off_t hash = (off_t)(hash_finish(hash_text(0, name)) >> (64 - HASH_BITS));

		lowest = hash < lowest ? hash : lowest;
		highest = hash > highest ? hash : highest;
	}
	claim->span = (struct flock){
		.l_whence = SEEK_SET, .l_start = lowest, .l_len = highest - lowest + 1};
}

static bool set_mark(struct claim *claim, short type)
{
	claim->span.l_type = type;
	return fcntl(claim->fd, F_SETLK, &claim->span) == 0;
}

static bool is_marked_by_rival(struct claim *claim, struct str directory)
{
	/* Closing a second descriptor of the marked directory would remove our mark. */
	int fd = str_equal(directory, claim->marked) ? claim->fd : open_directory(claim, directory);
	struct flock found = claim->span;
	bool marked;

	found.l_type = F_WRLCK;
	/* A lock without an end is no mark: some other program has locked the whole directory. */
	marked = fd >= 0 && fcntl(fd, F_GETLK, &found) == 0 && found.l_type != F_UNLCK &&
		 found.l_len != 0;
	if (marked)
		claim->rival = found.l_pid;
	if (fd >= 0 && fd != claim->fd)
		close(fd);
	return marked;
}

static bool has_rival(struct claim *claim)
{
	struct str previous = STR_NONE;

	for (size_t i = 0; i < claim->files.count; i++) {
		struct str file = str_from(claim->files.at[i]);

		for (size_t at = common_length(previous, file); at < file.len; at++)
			if (file.ptr[at] == '/' &&
			    is_marked_by_rival(claim, (struct str){file.ptr, at + 1}))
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

static bool wait_for_turn(struct claim *claim)
{
	long longest = SHORTEST_PAUSE;
	long waited = 0;
	pid_t awaited = 0;

	while (set_mark(claim, F_RDLCK) && has_rival(claim)) {
		set_mark(claim, F_UNLCK);
		if (claim->rival != awaited)
			waited = 0;
		if (waited > PATIENCE)
			return false;
		awaited = claim->rival;
		waited += pause_up_to(longest);
		if (longest < LONGEST_PAUSE)
			longest *= 2;
	}
	return true;
}

bool lock_take(struct lock *lock, arg_list files, struct error *error)
{
	struct claim claim = {.files = files, .fd = -1};
	bool taken = true;

	if (files.count) {
		choose_directory(&claim);
		choose_span(&claim);
		taken = wait_for_turn(&claim);
	}
	buf_free(&claim.scratch);
	lock->fd = claim.fd;
	if (taken)
		return true;
	lock_release(lock);
	return FAIL(error, STR_NONE, 0,
		    "gave up after a minute of waiting for process %ld, which is writing in the "
		    "same directories; let it finish, and run again",
		    (long)claim.rival);
}

void lock_release(struct lock *lock)
{
	if (lock->fd >= 0)
		close(lock->fd);
	lock->fd = -1;
}
