/* Whole files as UTF-8 text. */
#ifndef CONFTSV_BASE_FILE_H
#define CONFTSV_BASE_FILE_H

#include <sys/stat.h>
#include <sys/types.h>

#include "base/error.h"

/* All zero is empty. Reading again reuses the memory. */
struct file {
	struct buf text;      /* a BOM stays, as U+FEFF */
	const char *encoding; /* iconv's name for how the file was saved; NULL for UTF-8 */
	struct stat status;   /* from before the read */
};

/* The name "-" is standard input. Fails past LIMIT_FILE_BYTES. */
bool file_read(struct file *file, const char *name, struct error *error);

/* The same without decoding: text holds the bytes. */
bool file_read_bytes(struct file *file, const char *name, struct error *error);

/* The same for an open file with its status set. The remaining bytes are added to the text. */
bool file_read_open(struct file *file, int fd, struct str name, struct error *error);

/* Returns a descriptor, or -1 with the error and errno set. */
int file_open(const char *name, struct error *error);
void file_close(int fd);

/* Reads once, at most `most` bytes, onto the end of the buffer. Returns as read(2) does. */
ssize_t file_read_some(int fd, struct buf *bytes, size_t most);

/* Reads to the end of the input. Fails past LIMIT_FILE_BYTES. */
bool file_read_rest(int fd, struct buf *bytes, struct str name, struct error *error);

/* The UTF-16 encoding that a leading BOM announces, or NULL. */
const char *file_marked_encoding(struct str bytes);

/* Convert the buffer between UTF-8 and `encoding`. NULL means that there is nothing to do. */
bool file_decode(struct buf *bytes, const char *encoding, struct str name, struct error *error);
bool file_encode(struct buf *text, const char *encoding, struct str name, struct error *error);

/* The line, as an editor counts, on which the byte at `offset` stands. */
uint32_t file_line_at(struct str text, size_t offset);

/* Fails, with the line and the likely cause, unless the text is valid UTF-8. */
bool file_check_utf8(struct str text, struct str name, struct error *error);

/* False with errno set. */
bool file_write_all(int fd, struct str bytes);

static inline bool file_is_same(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
