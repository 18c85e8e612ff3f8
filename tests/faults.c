/*
 * For LD_PRELOAD: one call of one program goes wrong.
 *
 *   FAULT_PROGRAM  the program's name; others are left alone
 *   FAULT_CALL     open, write, fsync or close of a temporary; rename; fsync-directory; or malloc
 *   FAULT_AT       which of those calls, from 1
 *   FAULT_MARK     a file to create when the fault comes
 *   FAULT_SIGNAL   send this signal first, and let the call go on
 *   FAULT_APPEND   add a line to this file first, and let the call go on
 *   FAULT_RUN      run this shell command first, and let the call go on
 *
 * Without any of the last three, the call fails: the disk or the memory is full.
 * With FAULT_NO_SLEEP set, every nanosleep returns at once, which makes long waits short.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define NEXT(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static _Thread_local int temporary = -1;

static bool is_set_to(const char *variable, const char *text)
{
	const char *value = getenv(variable);

	return value && strcmp(value, text) == 0;
}

static long number_in(const char *variable)
{
	const char *value = getenv(variable);

	return value ? strtol(value, NULL, 10) : 0;
}

static bool append_to(const char *variable, const char *text)
{
	const char *name = getenv(variable);
	int fd = name ? open(name, O_WRONLY | O_APPEND | O_CREAT, 0666) : -1;

	if (fd >= 0) {
		syscall(SYS_write, fd, text, strlen(text));
		syscall(SYS_close, fd);
	}
	return fd >= 0;
}

static bool fails(const char *call, int cause)
{
	static atomic_long calls;

	if (!is_set_to("FAULT_CALL", call) ||
	    !is_set_to("FAULT_PROGRAM", program_invocation_short_name) ||
	    ++calls != number_in("FAULT_AT"))
		return false;
	append_to("FAULT_MARK", "");
	if (number_in("FAULT_SIGNAL"))
		return kill(getpid(), (int)number_in("FAULT_SIGNAL")) < 0;
	if (append_to("FAULT_APPEND", "# from another writer\n"))
		return false;
	if (getenv("FAULT_RUN"))
		return system(getenv("FAULT_RUN")) != 0; /* NOLINT(cert-env33-c) */
	errno = cause;
	return true;
}

int nanosleep(const struct timespec *length, struct timespec *left)
{
	return getenv("FAULT_NO_SLEEP") ? 0 : NEXT(nanosleep)(length, left);
}

int open(const char *name, int flags, ...)
{
	va_list args;
	int mode;

	va_start(args, flags);
	mode = flags & O_CREAT ? va_arg(args, int) : 0;
	va_end(args);
	if (!(flags & O_EXCL))
		return NEXT(open)(name, flags, mode);
	temporary = fails("open", ENOSPC) ? -1 : NEXT(open)(name, flags, mode);
	return temporary;
}

ssize_t write(int fd, const void *bytes, size_t count)
{
	return fd == temporary && fails("write", ENOSPC) ? -1 : NEXT(write)(fd, bytes, count);
}

int fsync(int fd)
{
	return fails(fd == temporary ? "fsync" : "fsync-directory", ENOSPC) ? -1 : NEXT(fsync)(fd);
}

int close(int fd)
{
	int result = NEXT(close)(fd);

	if (fd != temporary)
		return result;
	temporary = -1;
	return fails("close", ENOSPC) ? -1 : result;
}

int rename(const char *from, const char *to)
{
	return fails("rename", ENOSPC) ? -1 : NEXT(rename)(from, to);
}

#if defined __GLIBC__ && !defined LEAVE_MALLOC
/* dlsym itself allocates, so these two go straight to glibc's own. */
void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");

void *malloc(size_t size)
{
	return fails("malloc", ENOMEM) ? NULL : glibc_malloc(size);
}

void *realloc(void *block, size_t size)
{
	return fails("malloc", ENOMEM) ? NULL : glibc_realloc(block, size);
}
#endif
