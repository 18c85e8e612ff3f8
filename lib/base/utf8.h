/* UTF-8, whatever the locale. */
#ifndef CONFTSV_BASE_UTF8_H
#define CONFTSV_BASE_UTF8_H

#include "base/buf.h"

#define UTF8_BOM STR("\xef\xbb\xbf")

static inline size_t utf8_bom_length(struct str text)
{
	return str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0;
}

static inline struct str utf8_skip_bom(struct str text)
{
	return str_skip(text, utf8_bom_length(text));
}

static inline bool utf8_is_continuation(char c)
{
	return ((unsigned char)c & 0xc0) == 0x80;
}

/* The start of the character that the byte at `at` belongs to. */
static inline size_t utf8_character_start(struct str text, size_t at)
{
	while (at && utf8_is_continuation(str_at(text, at)))
		at--;
	return at;
}

static inline size_t utf8_next_character(struct str text, size_t at)
{
	do
		at++;
	while (utf8_is_continuation(str_at(text, at)));
	return at;
}

/* Decodes the first character of non-empty text. Returns its bytes, or 0 if they are invalid. */
size_t utf8_decode(struct str text, uint32_t *code);

/* Adds a character: at most U+10FFFF, and no surrogate. */
void utf8_add(struct buf *buf, uint32_t code);

/* The number of bytes before the first that is not ASCII, or not valid UTF-8. */
size_t utf8_ascii_length(struct str text);
size_t utf8_valid_length(struct str text);

/* The bytes of a leading U+0085, U+2028 or U+2029, which some readers take for a line break. */
static inline size_t utf8_unicode_break_length(struct str text)
{
	if (str_starts(text, STR("\xc2\x85")))
		return 2;
	return str_starts(text, STR("\u2028")) || str_starts(text, STR("\u2029")) ? 3 : 0;
}

size_t utf8_count_characters(struct str text);

/*
 * Adds text for a person to read. Control characters, which a terminal would obey, and invalid
 * bytes appear as \n, \t, \r or \xNN.
 */
void utf8_add_printable(struct buf *buf, struct str text);

#endif
