#include "base/utf8.h"

#include "base/simd.h"

size_t utf8_decode(struct str text, uint32_t *code)
{
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	unsigned char lead = (unsigned char)text.ptr[0];
	size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;

	*code = lead;
	if (lead < 0x80)
		return 1;
	if (lead < 0xc2 || lead > 0xf4 || text.len < length)
		return 0;
	*code = lead & (0x7fU >> length);
	for (size_t i = 1; i < length; i++) {
		if (!utf8_is_continuation(text.ptr[i]))
			return 0;
		*code = *code << 6 | ((unsigned char)text.ptr[i] & 0x3f);
	}
	if (*code < smallest[length] || *code > 0x10ffff || (*code >= 0xd800 && *code <= 0xdfff))
		return 0;
	return length;
}

void utf8_add(struct buf *buf, uint32_t code)
{
	static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
	int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

	buf_add_char(buf, (char)(leads[more] | code >> 6 * more));
	while (more--)
		buf_add_char(buf, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

size_t utf8_ascii_length(struct str text)
{
	size_t at = 0;

	while (at + sizeof(bytes) <= text.len && !bytes_any(bytes_load(text.ptr + at) < 0))
		at += sizeof(bytes);
	while (at < text.len && (unsigned char)text.ptr[at] < 0x80)
		at++;
	return at;
}

/*
 * Whether the sixteen bytes at `at` are valid, given the three before them: each lead byte has
 * its continuations and no more, and no form is too long, a surrogate or past U+10FFFF.
 * Decoding one character at a time instead makes a JSON file of Cyrillic text 40% slower to read.
 */
static bool step_is_valid(const char *at)
{
	unsigned_bytes now = (unsigned_bytes)bytes_load(at);
	unsigned_bytes one = (unsigned_bytes)bytes_load(at - 1);
	unsigned_bytes two = (unsigned_bytes)bytes_load(at - 2);
	unsigned_bytes three = (unsigned_bytes)bytes_load(at - 3);
	bytes expected = (one >= 0xc0) | (two >= 0xe0) | (three >= 0xf0);

	return !bytes_any((expected ^ ((now & 0xc0) == 0x80)) | ((now & 0xfe) == 0xc0) |
			  (now > 0xf4) | ((one == 0xe0) & (now < 0xa0)) |
			  ((one == 0xed) & (now > 0x9f)) | ((one == 0xf0) & (now < 0x90)) |
			  ((one == 0xf4) & (now > 0x8f)));
}

/* From the start of a character to that of a later one, as far as whole steps are valid. */
static size_t skip_valid_steps(struct str text, size_t start)
{
	size_t at = start;

	while (at >= 3 && at + sizeof(bytes) <= text.len && step_is_valid(text.ptr + at))
		at += sizeof(bytes);
	return at == start ? at : utf8_character_start(text, at - 1);
}

size_t utf8_valid_length(struct str text)
{
	size_t at = utf8_ascii_length(text);
	size_t length = 1;
	uint32_t code;

	for (; length && (at = skip_valid_steps(text, at)) < text.len; at += length)
		length = utf8_decode(str_skip(text, at), &code);
	return at;
}

size_t utf8_count_characters(struct str text)
{
	size_t count = utf8_ascii_length(text);

	for (size_t i = count; i < text.len; i++)
		count += !utf8_is_continuation(text.ptr[i]);
	return count;
}

static void add_escaped_byte(struct buf *buf, char c)
{
	if (c == '\n' || c == '\t' || c == '\r')
		buf_add_cstr(buf, c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r");
	else
		buf_printf(buf, "\\x%02x", (unsigned char)c);
}

/* How many bytes from the start, in whole steps, are printable ASCII. */
static size_t graphic_steps(struct str text)
{
	size_t at = 0;

	for (; at + sizeof(bytes) <= text.len; at += sizeof(bytes)) {
		bytes step = bytes_load(text.ptr + at);

		if (bytes_any((step < ' ') | (step == 0x7f)))
			break;
	}
	return at;
}

void utf8_add_printable(struct buf *buf, struct str text)
{
	size_t start = 0;
	uint32_t code;

	for (size_t at = graphic_steps(text); at < text.len;) {
		bool is_graphic = text.ptr[at] >= ' ' && text.ptr[at] <= '~';
		size_t length = is_graphic ? 1 : utf8_decode(str_skip(text, at), &code);

		if (is_graphic || (length && code >= 0xa0)) {
			at += length;
			continue;
		}
		buf_add(buf, (struct str){text.ptr + start, at - start});
		add_escaped_byte(buf, text.ptr[at]);
		start = ++at;
	}
	if (start < text.len)
		buf_add(buf, str_skip(text, start));
}
