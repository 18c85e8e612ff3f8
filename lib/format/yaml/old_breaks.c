#include "format/yaml/old_breaks.h"

#include "base/mem.h"

/* A search that fails reads the rest of the text, so only this many may. */
enum { MOST_FAILED_SEARCHES = 64 };

/* A line shorter than the first may occur by chance, and counts only within the second. */
enum { DISTINCT_LINE = 24, NEARBY = 160 };

/* Moves past a word and the white space after it, and says whether that ends a line. */
static bool take_word(struct str *text)
{
	const char *at = text->ptr;
	const char *end = at + text->len;
	bool ends_line = false;

	while (at < end && (*at > ' ' || !char_is_space(*at)))
		at++;
	for (; at < end && char_is_space(*at); at++)
		ends_line |= !char_is_blank(*at);
	*text = str_between(at, end);
	return ends_line;
}

/* Lines that have changed, but have as many words as before, break after the same words. */
static void mark_changed(uint8_t *breaks, struct str text, struct str old)
{
	struct str rest = str_trim(text);

	for (old = str_trim(old); rest.len && old.len;) {
		take_word(&rest);
		breaks[rest.ptr - text.ptr - 1] = take_word(&old) ? BREAK_ALWAYS : BREAK_PAST_WIDTH;
	}
	if (rest.len || old.len)
		memset(breaks, BREAK_AT_WIDTH, text.len);
}

/* Where the line occurs as whole words from `at` on, or SIZE_MAX. */
static size_t find_line(struct str text, size_t at, struct str line, size_t reach)
{
	size_t end = line.len < DISTINCT_LINE && text.len - at > reach ? at + reach : text.len;

	for (const char *found; (found = memmem(text.ptr + at, end - at, line.ptr, line.len));) {
		size_t start = (size_t)(found - text.ptr);

		at = start + line.len;
		if ((start == 0 || char_is_space(found[-1])) &&
		    (at == text.len || char_is_space(text.ptr[at])))
			return start;
	}
	return SIZE_MAX;
}

uint8_t *old_breaks_find(struct str text, struct str old)
{
	uint8_t *breaks = mem_zeroed(text.len + 1, 1);
	const char *changed = old.ptr; /* the old lines from here on have not been found */
	size_t failures = 0;
	size_t at = 0;

	for (struct str rest = old; rest.len && failures < MOST_FAILED_SEARCHES;) {
		struct str line = str_trim(str_cut(&rest, '\n'));
		size_t start;

		if (line.len == 0)
			continue;
		start = find_line(text, at, line, (size_t)(line.ptr - changed) + NEARBY);
		failures += start == SIZE_MAX;
		if (start == SIZE_MAX)
			continue;
		if (start > at + 1)
			mark_changed(breaks + at + (at > 0), str_slice(text, at + (at > 0), start),
				     str_between(changed, line.ptr));
		memset(breaks + start, BREAK_NEVER, line.len);
		breaks[start - (start > 0)] = BREAK_ALWAYS;
		at = start + line.len;
		breaks[at] = BREAK_ALWAYS;
		changed = line.ptr + line.len;
	}
	if (at < text.len)
		mark_changed(breaks + at + (at > 0), str_skip(text, at + (at > 0)),
			     str_between(changed, old.ptr + old.len));
	return breaks;
}
