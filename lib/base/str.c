#include "base/str.h"

int str_compare(struct str a, struct str b)
{
	size_t common = a.len < b.len ? a.len : b.len;
	int order = common ? memcmp(a.ptr, b.ptr, common) : 0;

	return order ? order : (a.len > b.len) - (a.len < b.len);
}

bool str_equal_folded(struct str a, struct str b)
{
	for (size_t i = 0; a.len == b.len && i < a.len; i++)
		if (char_lower(a.ptr[i]) != char_lower(b.ptr[i]))
			return false;
	return a.len == b.len;
}

bool str_ends_folded(struct str text, struct str suffix)
{
	return text.len >= suffix.len &&
	       str_equal_folded(str_skip(text, text.len - suffix.len), suffix);
}

int str_lookup(struct str text, const char *const *words)
{
	for (int i = 0; words[i]; i++)
		if (words[i][0] == str_at(text, 0) && str_is(text, words[i]))
			return i;
	return -1;
}

size_t str_common_prefix(struct str a, struct str b)
{
	size_t most = a.len < b.len ? a.len : b.len;
	size_t at = 0;

	while (at + 8 <= most && memcmp(a.ptr + at, b.ptr + at, 8) == 0)
		at += 8;
	while (at < most && a.ptr[at] == b.ptr[at])
		at++;
	return at;
}

bool str_contains(struct str text, struct str part)
{
	return part.len == 0 || (text.len && memmem(text.ptr, text.len, part.ptr, part.len));
}

size_t str_count(struct str text, char c)
{
	enum { BLOCK = 32 };
	size_t count = 0;
	size_t at = 0;

	/* With a fixed length and a sum of one byte, compilers vectorize the inner loop. */
	for (; at + BLOCK <= text.len; at += BLOCK) {
		uint8_t in_block = 0;

		for (size_t i = 0; i < BLOCK; i++)
			in_block += text.ptr[at + i] == c;
		count += in_block;
	}
	for (; at < text.len; at++)
		count += text.ptr[at] == c;
	return count;
}

struct str str_trim(struct str text)
{
	while (text.len && char_is_space(text.ptr[0]))
		text = str_skip(text, 1);
	while (text.len && char_is_space(text.ptr[text.len - 1]))
		text.len--;
	return text;
}

struct str str_cut(struct str *rest, char separator)
{
	struct str head = *rest;
	const char *found;

	if (head.len == 0)
		return head;
	found = memchr(head.ptr, separator, head.len);
	if (found)
		head.len = (size_t)(found - head.ptr);
	*rest = str_skip(*rest, head.len + (found != NULL));
	return head;
}

struct str str_cut_line(struct str *rest)
{
	struct str line = str_cut(rest, '\n');

	line.len -= str_ends(line, STR("\r"));
	return line;
}
