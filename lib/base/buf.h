/*
 * A growable byte buffer. All zero is empty; lowering len keeps the memory for reuse.
 * Adding may move the bytes, so never add a view of a buffer to that buffer.
 */
#ifndef CONFTSV_BASE_BUF_H
#define CONFTSV_BASE_BUF_H

#include <stdarg.h>

#include "base/str.h"

#define PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

struct buf {
	char *ptr;
	size_t len, capacity;
};

void buf_grow(struct buf *buf, size_t extra);

/* Returns room for `extra` bytes at the end. The caller adds what it fills to len. */
static inline char *buf_reserve(struct buf *buf, size_t extra)
{
	if (!buf->ptr || buf->capacity - buf->len < extra)
		buf_grow(buf, extra);
	return buf->ptr + buf->len;
}

static inline void buf_add(struct buf *buf, struct str text)
{
	if (text.len == 0)
		return;
	memcpy(buf_reserve(buf, text.len), text.ptr, text.len);
	buf->len += text.len;
}

static inline void buf_add_char(struct buf *buf, char c)
{
	*buf_reserve(buf, 1) = c;
	buf->len++;
}

static inline void buf_add_cstr(struct buf *buf, const char *text)
{
	buf_add(buf, str_from(text));
}

static inline struct str buf_str(const struct buf *buf)
{
	return (struct str){buf->ptr ? buf->ptr : "", buf->len};
}

static inline void buf_set(struct buf *buf, struct str text)
{
	buf->len = 0;
	buf_add(buf, text);
}

/* Writes up to 20 digits, and returns their end. */
static inline char *put_number(char *out, uint64_t number)
{
	char *end = out + 1;

	for (uint64_t rest = number; rest >= 10; rest /= 10)
		end++;
	for (char *digit = end; digit > out; number /= 10)
		*--digit = (char)('0' + number % 10);
	return end;
}

static inline void buf_add_number(struct buf *buf, uint64_t number)
{
	char *end = put_number(buf_reserve(buf, 20), number);

	buf->len = (size_t)(end - buf->ptr);
}

void buf_add_repeated(struct buf *buf, char c, size_t count);

void buf_printf(struct buf *buf, const char *format, ...) PRINTF(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args) PRINTF(2, 0);

/* Puts a NUL after the contents, without counting it. */
char *buf_cstr(struct buf *buf);

/* Leaves the buffer empty and usable. */
void buf_free(struct buf *buf);

#endif
