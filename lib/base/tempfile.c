#include "base/tempfile.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/random.h"

enum { MOST_TRIES = 100 };

#ifdef HAVE_XATTR
#include <sys/xattr.h>

#define ACCESS_LIST "system.posix_acl_access"

/*
 * Only the access list must succeed: without it, the mode's group bits would mean something
 * else. Others may be the system's own to set.
 */
static bool copy_attributes(int fd, const char *original)
{
	char names[65536];
	char value[65536];
	ssize_t length = listxattr(original, names, sizeof(names));

	/* The directory may have handed down a list that the original does not have. */
	fremovexattr(fd, ACCESS_LIST);
	for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
		ssize_t size = getxattr(original, names + at, value, sizeof(value));

		if ((size < 0 || fsetxattr(fd, names + at, value, (size_t)size, 0) < 0) &&
		    strcmp(names + at, ACCESS_LIST) == 0)
			return false;
	}
	return true;
}
#elif defined HAVE_FCOPYFILE
#include <copyfile.h>

/* This is macOS, where one call copies the attributes and the access list. */
static bool copy_attributes(int fd, const char *original)
{
	int from = open(original, O_RDONLY | O_CLOEXEC);
	bool copied = from >= 0 && fcopyfile(from, fd, NULL, COPYFILE_XATTR | COPYFILE_ACL) == 0;

	if (from >= 0)
		close(from);
	return copied;
}
#else
static bool copy_attributes(int fd, const char *original)
{
	(void)fd;
	(void)original;
	return true;
}
#endif

static bool keep_owner(int fd, const struct stat *status, const struct stat *like)
{
	return (status->st_uid == like->st_uid && status->st_gid == like->st_gid) ||
	       fchown(fd, like->st_uid, like->st_gid) == 0;
}

/*
 * File times move in ticks of some milliseconds, and inode numbers are used again. Without this,
 * a file that is replaced twice in one tick could look unchanged to a run that had read it.
 */
static void make_newer(int fd, struct timespec time, struct timespec old)
{
	const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {old.tv_sec, old.tv_nsec + 1}};

	if (time.tv_sec == old.tv_sec && time.tv_nsec <= old.tv_nsec)
		futimens(fd, times);
}

/* The mode comes last, because writing and changing the owner both clear set-id bits. */
static const char *take_after(int fd, const char *original, const struct stat *like)
{
	struct stat status;

	if (fstat(fd, &status) < 0)
		return "write";
	make_newer(fd, status.st_mtim, like->st_mtim);
	if (!keep_owner(fd, &status, like))
		return "keep its owner and group";
	if (!copy_attributes(fd, original) || fchmod(fd, like->st_mode & 07777) < 0)
		return "keep its permissions";
	return NULL;
}

static const char *fill(int fd, struct str bytes, const char *original, const struct stat *like)
{
	const char *failure;

	if (!file_write_all(fd, bytes))
		return "write";
	failure = original ? take_after(fd, original, like) : NULL;
	return !failure && fsync(fd) < 0 ? "write" : failure;
}

/*
 * mkstemp fixes the mode at 0600. Only a mode that is given to open is combined with the umask
 * or with the directory's default access list, as it is for any other new file.
 */
static int create_unique(char *name, mode_t mode)
{
	char *letters = strrchr(name, '-') + 1;
	int fd = -1;

	for (int tries = 0; tries < MOST_TRIES; tries++) {
		uint32_t bits = random_number();

		for (char *at = letters; *at; at++, bits /= 26)
			*at = (char)('a' + bits % 26);
		fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
		if (fd >= 0 || errno != EEXIST)
			break;
	}
	return fd;
}

const char *tempfile_write(char *name, struct str bytes, const char *original,
			   const struct stat *like)
{
	int fd = create_unique(name, original ? 0600 : 0666);
	const char *failure;
	int cause;

	if (fd < 0)
		return "create a temporary in its directory";
	failure = fill(fd, bytes, original, like);
	cause = errno;
	if (close(fd) < 0 && !failure) {
		failure = "write";
		cause = errno;
	}
	if (failure)
		unlink(name);
	errno = cause;
	return failure;
}
