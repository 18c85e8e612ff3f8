#include "cmd/out.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"
#include "cmd/diag.h"

enum { PIPE_BYTES = 4 * OUT_CHUNK };

struct buf out_buffer;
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

/* A lock that fails is ignored: some file systems have none, and most runs share no stdout. */
static void set_lock(short type)
{
	struct flock lock = {.l_type = type, .l_whence = SEEK_SET};

	while (can_be_locked() && fcntl(STDOUT_FILENO, F_SETLKW, &lock) < 0 && errno == EINTR)
		continue;
}

void out_hold(void)
{
	if (holds++ == 0)
		set_lock(F_WRLCK);
}

static void drop_hold(void)
{
	if (--holds == 0)
		set_lock(F_UNLCK);
}

static void write_locked(struct str lines)
{
	if (lines.len == 0)
		return;
	out_hold();
	if (!file_write_all(STDOUT_FILENO, lines)) {
		if (errno != EPIPE)
			diag_note(STR_NONE, 0, "cannot write to standard output: %s",
				  strerror(errno));
		_exit(STATUS_TROUBLE);
	}
	drop_hold();
}

void out_flush(void)
{
	write_locked(buf_str(&out_buffer));
	out_buffer.len = 0;
}

void out_release(void)
{
	out_flush();
	drop_hold();
}

void out_write(struct str lines)
{
	if (lines.len >= OUT_CHUNK) {
		out_flush();
		write_locked(lines);
		return;
	}
	buf_add(&out_buffer, lines);
	out_commit();
}

void out_report(struct str file, uint32_t line, struct str text)
{
	diag_add_place(&out_buffer, file, line);
	utf8_add_printable(&out_buffer, text);
	out_write(STR("\n"));
}

bool out_wants_colour(void)
{
	const char *refusal = getenv("NO_COLOR");

	return isatty(STDOUT_FILENO) && !(refusal && *refusal);
}
