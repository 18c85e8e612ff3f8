#include "base/temporary.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

#ifdef __linux__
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
#else
static bool copy_attributes(int fd, const char *original)
{
	(void)fd;
	(void)original;
	return true;
}
#endif

static bool keep_owner(int fd, const struct stat *like)
{
	struct stat status;

	if (fstat(fd, &status) == 0 && status.st_uid == like->st_uid &&
	    status.st_gid == like->st_gid)
		return true;
	return fchown(fd, like->st_uid, like->st_gid) == 0;
}

/* The mode comes last, because writing and changing the owner both clear set-id bits. */
static const char *fill(int fd, struct str bytes, const char *original, const struct stat *like)
{
	if (!file_write_all(fd, bytes))
		return "write";
	if (original && !keep_owner(fd, like))
		return "keep its owner and group";
	if ((original && !copy_attributes(fd, original)) || fchmod(fd, like->st_mode & 07777) < 0)
		return "keep its permissions";
	return fsync(fd) < 0 ? "write" : NULL;
}

const char *temporary_write(char *name, struct str bytes, const char *original,
			    const struct stat *like)
{
	int fd = mkstemp(name);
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
