#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/utf8.h"

int file_open(const char *name, struct error *error)
{
	int fd = strcmp(name, "-") == 0 ? STDIN_FILENO : open(name, O_RDONLY | O_CLOEXEC);
	int cause = errno;

	if (fd < 0)
		error_format(error, str_from(name), 0, "cannot read: %s", strerror(cause));
	errno = cause;
	return fd;
}

void file_close(int fd)
{
	if (fd != STDIN_FILENO)
		close(fd);
}

/*
 * After a failed call: whether to make it again. A descriptor that the parent has made
 * non-blocking is waited for, because clearing the flag would clear it for the parent too.
 */
static bool can_retry(int fd, short event)
{
	if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) >= 0)
		return true;
	return errno == EINTR;
}

ssize_t file_read_some(int fd, struct buf *bytes, size_t most)
{
	char *room = buf_reserve(bytes, most);
	ssize_t count;

	do
		count = read(fd, room, most);
	while (count < 0 && can_retry(fd, POLLIN));
	if (count > 0)
		bytes->len += (size_t)count;
	return count;
}

static bool within_limit(uint64_t size, struct str name, struct error *error)
{
	return size <= LIMIT_FILE_BYTES ||
	       FAIL(error, name, 0, "larger than the limit of 2 GiB for one file; split it");
}

bool file_read_rest(int fd, struct buf *bytes, struct str name, struct error *error)
{
	for (;;) {
		size_t room = bytes->capacity - bytes->len;
		ssize_t count = file_read_some(fd, bytes, room ? room : 65536);

		if (count < 0)
			return FAIL(error, name, 0, "cannot read: %s", strerror(errno));
		if (!within_limit(bytes->len, name, error))
			return false;
		if (count == 0)
			return true;
	}
}

bool file_read_open(struct file *file, int fd, struct str name, struct error *error)
{
	if (!within_limit((uint64_t)file->status.st_size, name, error))
		return false;
	/* Asking for one byte more shows in a single read that the file has not grown. */
	if (file->status.st_size &&
	    file_read_some(fd, &file->text, (size_t)file->status.st_size + 1) ==
		    file->status.st_size &&
	    S_ISREG(file->status.st_mode))
		return true;
	return file_read_rest(fd, &file->text, name, error);
}

bool file_read_bytes(struct file *file, const char *name, struct error *error)
{
	int fd = file_open(name, error);
	bool ok;

	file->text.len = 0;
	file->encoding = NULL;
	if (fd < 0)
		return false;
	ok = fstat(fd, &file->status) == 0
		     ? file_read_open(file, fd, str_from(name), error)
		     : FAIL(error, str_from(name), 0, "cannot read: %s", strerror(errno));
	file_close(fd);
	return ok;
}

bool file_read(struct file *file, const char *name, struct error *error)
{
	if (!file_read_bytes(file, name, error))
		return false;
	file->encoding = file_marked_encoding(buf_str(&file->text));
	return file_decode(&file->text, file->encoding, str_from(name), error);
}

const char *file_marked_encoding(struct str bytes)
{
	if (str_starts(bytes, STR("\xff\xfe")))
		return "UTF-16LE";
	return str_starts(bytes, STR("\xfe\xff")) ? "UTF-16BE" : NULL;
}

/* On failure the buffer holds what came before the fault. */
static bool convert(struct buf *bytes, const char *from, const char *to)
{
	iconv_t converter = iconv_open(to, from);
	struct buf result = {0};
	size_t in_left = bytes->len;
	size_t out_left = bytes->len * 2;
	char *in = bytes->ptr;
	char *out;

	if ((intptr_t)converter == -1)
		return false;
	out = buf_reserve(&result, out_left);
	iconv(converter, &in, &in_left, &out, &out_left);
	iconv_close(converter);
	result.len = (size_t)(out - result.ptr);
	buf_free(bytes);
	*bytes = result;
	return in_left == 0;
}

bool file_decode(struct buf *bytes, const char *encoding, struct str name, struct error *error)
{
	return !encoding || convert(bytes, encoding, "UTF-8") ||
	       FAIL(error, name, file_line_at(buf_str(bytes), bytes->len),
		    "not valid %s, which its first bytes announce; save it as UTF-8", encoding);
}

bool file_encode(struct buf *text, const char *encoding, struct str name, struct error *error)
{
	return !encoding || convert(text, "UTF-8", encoding) ||
	       FAIL(error, name, 0, "cannot convert the new text to %s", encoding);
}

uint32_t file_line_at(struct str text, size_t offset)
{
	return (uint32_t)str_count((struct str){text.ptr, offset}, '\n') + 1;
}

bool file_check_utf8(struct str text, struct str name, struct error *error)
{
	size_t valid = utf8_valid_length(text);

	return valid == text.len ||
	       FAIL(error, name, file_line_at(text, valid),
		    "byte 0x%02x is not UTF-8 (Latin-1?); save the file as UTF-8",
		    (unsigned char)text.ptr[valid]);
}

bool file_write_all(int fd, struct str bytes)
{
	while (bytes.len) {
		ssize_t count = write(fd, bytes.ptr, bytes.len);

		if (count < 0 && !can_retry(fd, POLLOUT))
			return false;
		if (count > 0)
			bytes = str_skip(bytes, (size_t)count);
	}
	return true;
}
