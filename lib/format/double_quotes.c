#include "format/double_quotes.h"

#include "base/simd.h"
#include "base/utf8.h"

/* YAML forbids these characters, or 1.1 takes them for line breaks. Newline and tab are apart. */
static bool is_special(uint32_t code)
{
	if (code < 0xa0)
		return (code < ' ' && code != '\n' && code != '\t') || code >= 0x7f;
	return code == 0x2028 || code == 0x2029 || code == 0xfeff || code == 0xfffe ||
	       code == 0xffff;
}

static bool is_printable_ascii(char c)
{
	return c >= ' ' && c < 0x7f;
}

/* Rows are valid UTF-8. Should a stray byte come, it still makes progress. */
static size_t decode(struct str text, size_t at, uint32_t *code)
{
	size_t length = utf8_decode(str_skip(text, at), code);

	return length ? length : 1;
}

/* Control characters, and the bytes that a special character may start with. */
static inline bytes may_be_special(bytes step)
{
	return ((step & ~31) == 0) | (step == 0x7f) | (step == (signed char)0xc2) |
	       (step == (signed char)0xe2) | (step == (signed char)0xef);
}

static inline bytes may_need_escape(bytes step)
{
	return may_be_special(step) | (step == '"') | (step == '\\');
}

static size_t skip_harmless(struct str text, size_t at)
{
	for (; at + sizeof(bytes) <= text.len; at += sizeof(bytes)) {
		bytes suspect = may_be_special(bytes_load(text.ptr + at));

		if (bytes_any(suspect))
			return at + bytes_count_leading(~suspect);
	}
	while (utf8_is_continuation(str_at(text, at)))
		at++;
	return at;
}

bool double_quotes_needed(struct str text)
{
	uint32_t code;

	for (size_t at = 0; (at = skip_harmless(text, at)) < text.len;) {
		if (is_printable_ascii(text.ptr[at])) {
			at++;
			continue;
		}
		at += decode(text, at, &code);
		if (is_special(code))
			return true;
	}
	return false;
}

static void add_escape(struct buf *out, uint32_t code)
{
	static const char named[] = "\"\\\n\t\r";
	const char *found = code && code < 0x80 ? strchr(named, (int)code) : NULL;

	if (found)
		buf_add(out, (struct str){(char[]){'\\', "\"\\ntr"[found - named]}, 2});
	else
		buf_printf(out, "\\u%04X", code);
}

static void add_escaped(struct buf *out, struct str text)
{
	size_t start = 0;
	uint32_t code;

	for (size_t at = 0, length; at < text.len; at += length) {
		char c = text.ptr[at];

		length = 1;
		if (is_printable_ascii(c) && c != '"' && c != '\\')
			continue;
		length = decode(text, at, &code);
		if (code >= 0x80 && !is_special(code))
			continue;
		buf_add(out, (struct str){text.ptr + start, at - start});
		add_escape(out, code);
		start = at + length;
	}
	if (start < text.len)
		buf_add(out, str_skip(text, start));
}

void double_quotes_add(struct buf *out, struct str text)
{
	buf_add_char(out, '"');
	if (bytes_copy_testing(buf_reserve(out, text.len), text, may_need_escape))
		add_escaped(out, text);
	else
		out->len += text.len;
	buf_add_char(out, '"');
}
