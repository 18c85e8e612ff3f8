/* Length-counted views of text. They own nothing, may hold NUL and are not NUL-terminated. */
#ifndef CONFTSV_BASE_STR_H
#define CONFTSV_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct str {
	const char *ptr;
	size_t len;
};

#define STR(literal) ((struct str){"" literal, sizeof(literal) - 1})
#define STR_NONE ((struct str){"", 0})

/* The two arguments of "%.*s" in a message. Long text is cut: a value has no size limit. */
#define STR_ARG(text) (int)((text).len < 400 ? (text).len : 400), (text).len ? (text).ptr : ""

static inline struct str str_from(const char *text)
{
	return (struct str){text, strlen(text)};
}

static inline struct str str_between(const char *start, const char *end)
{
	return (struct str){start, (size_t)(end - start)};
}

static inline struct str str_slice(struct str text, size_t start, size_t end)
{
	return (struct str){text.ptr + start, end - start};
}

static inline struct str str_skip(struct str text, size_t count)
{
	return (struct str){text.ptr + count, text.len - count};
}

/* NUL past the end. */
static inline char str_at(struct str text, size_t at)
{
	return (char)(at < text.len ? text.ptr[at] : '\0');
}

static inline bool str_equal(struct str a, struct str b)
{
	return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(struct str text, const char *other)
{
	return str_equal(text, str_from(other));
}

static inline bool str_starts(struct str text, struct str prefix)
{
	return text.len >= prefix.len && str_equal((struct str){text.ptr, prefix.len}, prefix);
}

static inline bool str_ends(struct str text, struct str suffix)
{
	return text.len >= suffix.len && str_equal(str_skip(text, text.len - suffix.len), suffix);
}

static inline bool str_has(struct str text, char c)
{
	return text.len && memchr(text.ptr, c, text.len);
}

static inline bool char_is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline char char_lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool char_is_letter(char c)
{
	return (unsigned)((c | 0x20) - 'a') < 26;
}

static inline bool char_is_alnum(char c)
{
	return char_is_letter(c) || char_is_digit(c);
}

/* Its value in any radix up to 36; more than that for other characters. */
static inline unsigned char_digit_value(char c)
{
	if (char_is_letter(c))
		return (unsigned)(char_lower(c) - 'a' + 10);
	return char_is_digit(c) ? (unsigned)(c - '0') : UINT8_MAX;
}

static inline bool char_is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool char_is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

/* False for NUL. The sets are too short for a call to strchr to pay. */
static inline bool char_in(char c, const char *set)
{
	for (; *set; set++)
		if (*set == c)
			return true;
	return false;
}

/* Takes the first character off the text if it is in the set, and says whether it was. */
static inline bool str_take_one_of(struct str *text, const char *set)
{
	if (!char_in(str_at(*text, 0), set))
		return false;
	*text = str_skip(*text, 1);
	return true;
}

/* One digit or more, and nothing else. */
static inline bool str_is_digits(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!char_is_digit(text.ptr[i]))
			return false;
	return text.len > 0;
}

/* Byte order, as memcmp. */
int str_compare(struct str a, struct str b);

/* Equal but for the case of ASCII letters. */
bool str_equal_folded(struct str a, struct str b);
bool str_ends_folded(struct str text, struct str suffix);

/* `words` ends with NULL. Returns the index of the one that equals `text`, or -1. */
int str_lookup(struct str text, const char *const *words);

/* How many bytes the two have in common from the start. */
size_t str_common_prefix(struct str a, struct str b);

bool str_contains(struct str text, struct str part);

size_t str_count(struct str text, char c);

/* Without the ASCII white space at both ends. */
struct str str_trim(struct str text);

/*
 * Returns what stands before the first separator and leaves the remainder in *rest.
 * Without a separator it returns everything and leaves *rest empty.
 */
struct str str_cut(struct str *rest, char separator);

/* The same for a line, which ends with LF or CRLF. */
struct str str_cut_line(struct str *rest);

/* False unless the text is all digits and fits. */
static inline bool str_to_u32(struct str text, uint32_t *number)
{
	uint64_t value = 0;

	for (size_t i = 0; i < text.len; i++) {
		if (!char_is_digit(text.ptr[i]))
			return false;
		value = value * 10 + (uint64_t)(text.ptr[i] - '0');
		if (value > UINT32_MAX)
			return false;
	}
	*number = (uint32_t)value;
	return text.len > 0;
}

#endif
