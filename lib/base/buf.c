#include "base/buf.h"

#include <stdio.h>

#include "base/mem.h"

void buf_grow(struct buf *buf, size_t extra)
{
	size_t needed = buf->len + extra;
	size_t doubled = buf->capacity * 2 + 64;

	buf->capacity = needed > doubled ? needed : doubled;
	buf->ptr = mem_resize(buf->ptr, buf->capacity, 1);
}

void buf_add_repeated(struct buf *buf, char c, size_t count)
{
	memset(buf_reserve(buf, count), c, count);
	buf->len += count;
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
	va_list measuring;
	int length;

	va_copy(measuring, args);
	length = vsnprintf(NULL, 0, format, measuring);
	va_end(measuring);
	if (length < 0)
		mem_exhausted();
	vsnprintf(buf_reserve(buf, (size_t)length + 1), (size_t)length + 1, format, args);
	buf->len += (size_t)length;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	buf_vprintf(buf, format, args);
	va_end(args);
}

char *buf_cstr(struct buf *buf)
{
	*buf_reserve(buf, 1) = '\0';
	return buf->ptr;
}

void buf_free(struct buf *buf)
{
	free(buf->ptr);
	*buf = (struct buf){0};
}
