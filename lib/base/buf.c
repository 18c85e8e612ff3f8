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

/* The eight digits of a number, one in each byte from the lowest on, by halving it three times. */
static uint64_t spread_digits(uint64_t number)
{
	uint64_t fours = number / 10000 | number % 10000 << 32;
	uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007fULL;
	uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
	uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000fULL;

	return tens | (twos - tens * 10) << 8;
}

/* Rows are full of numbers, and a division for each digit would show in their speed. */
char *put_long_number(char *out, uint64_t number)
{
	uint64_t digits = spread_digits(number % 100000000);
	size_t zeros = 0;

	if (number >= 100000000)
		out = put_number(out, number / 100000000);
	else
		zeros = (size_t)__builtin_ctzll(digits) / 8;
	digits = (digits | 0x3030303030303030ULL) >> zeros * 8;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	digits = __builtin_bswap64(digits);
#endif
	memcpy(out, &digits, sizeof(digits));
	return out + sizeof(digits) - zeros;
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
