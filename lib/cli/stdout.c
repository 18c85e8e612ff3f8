#include "cli/stdout.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"
#include "cli/diagnostics.h"

enum { PIPE_BYTES = 16 * STDOUT_CHUNK, LOCKED_BYTE = INT32_MAX - 1 };

struct buf stdout_buffer;
static unsigned holds;

/* A pipe that takes several chunks lets this program and the next work at the same time. */
static void widen_pipe(void)
{
#ifdef F_SETPIPE_SZ
	if (fcntl(STDOUT_FILENO, F_GETPIPE_SZ) < PIPE_BYTES)
		fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
#endif
}

static bool can_be_locked(void)
{
	static int answer = -1;
	struct stat status;

	if (answer >= 0)
		return answer;
	answer = fstat(STDOUT_FILENO, &status) == 0 &&
		 (S_ISFIFO(status.st_mode) || S_ISREG(status.st_mode));
	if (answer && S_ISFIFO(status.st_mode))
		widen_pipe();
	return answer;
}

static struct flock lock_of(short type)
{
	return (struct flock){
		.l_type = type, .l_whence = SEEK_SET, .l_start = LOCKED_BYTE, .l_len = 1};
}

/*
 * The lock is on one agreed byte, which tells it from that of another program. Such a program is
 * most likely our parent, which waits for us, so we write without a lock. We also do that where
 * the file system has none.
 */
static void take_lock(void)
{
	struct flock lock = lock_of(F_WRLCK);
	struct flock holder = lock;

	if (!can_be_locked() || fcntl(STDOUT_FILENO, F_SETLK, &lock) == 0 ||
	    fcntl(STDOUT_FILENO, F_GETLK, &holder) < 0 || holder.l_start != LOCKED_BYTE)
		return;
	while (fcntl(STDOUT_FILENO, F_SETLKW, &lock) < 0 && errno == EINTR)
		continue;
}

void stdout_hold(void)
{
	if (holds++ == 0)
		take_lock();
}

static void drop_hold(void)
{
	struct flock lock = lock_of(F_UNLCK);

	if (--holds == 0 && can_be_locked())
		fcntl(STDOUT_FILENO, F_SETLK, &lock);
}

static void write_locked(struct str lines)
{
	if (lines.len == 0)
		return;
	stdout_hold();
	if (!file_write_all(STDOUT_FILENO, lines)) {
		if (errno != EPIPE)
			diag_note(STR_NONE, 0, "cannot write to standard output: %s",
				  strerror(errno));
		_exit(STATUS_TROUBLE);
	}
	drop_hold();
}

void stdout_flush(void)
{
	write_locked(buf_str(&stdout_buffer));
	stdout_buffer.len = 0;
}

void stdout_release(void)
{
	stdout_flush();
	drop_hold();
}

void stdout_write(struct str lines)
{
	if (lines.len >= STDOUT_CHUNK / 4) {
		stdout_flush();
		write_locked(lines);
		return;
	}
	buf_add(&stdout_buffer, lines);
	stdout_commit();
}

void stdout_report(struct str file, uint32_t line, struct str text)
{
	diag_add_place(&stdout_buffer, file, line);
	utf8_add_printable(&stdout_buffer, text);
	stdout_write(STR("\n"));
}

bool stdout_wants_colour(void)
{
	const char *refusal = getenv("NO_COLOR");

	return isatty(STDOUT_FILENO) && !(refusal && *refusal);
}
