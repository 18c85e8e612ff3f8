#include "desc/escape.h"

#define INLINE_MARKUP "\\*`_|"

static bool consists_of(struct str text, const char *set)
{
	for (size_t i = 0; i < text.len; i++)
		if (!char_in(text.ptr[i], set))
			return false;
	return text.len > 0;
}

/* "1.", "(a)", "iv)" and the like start a list. */
static bool is_enumerator(struct str word)
{
	if (!str_ends(word, STR(".")) && !str_ends(word, STR(")")))
		return false;
	word.len--;
	word = str_skip(word, str_starts(word, STR("(")));
	return str_is_digits(word) || consists_of(word, "ivxlcdm") ||
	       consists_of(word, "IVXLCDM") ||
	       (word.len == 1 && (char_is_letter(word.ptr[0]) || word.ptr[0] == '#'));
}

/* Bullets, fields, options, comments, underlines and tables are all known by a line's start. */
static bool starts_block(struct str line)
{
	static const char *const bullets[] = {"\u2022", "\u2023", "\u2043", NULL};
	struct str word = str_cut(&line, ' ');

	if (word.len == 0 || char_in(word.ptr[0], INLINE_MARKUP))
		return false;
	return char_in(word.ptr[0], "-+/:") || is_enumerator(word) ||
	       str_lookup(word, bullets) >= 0 || consists_of(word, "!\"#$%&'(),.;<=>?@[]^{}~");
}

static void add_line(struct buf *out, struct str line)
{
	struct str words = str_trim(line);

	if (starts_block(words))
		buf_add_char(out, '\\');
	/* Doubled, these would be an underline. An escaped space shows as nothing. */
	if (consists_of(words, "\\"))
		buf_add(out, STR("\\ "));
	/* Indentation would start a quotation, so it goes. */
	for (const char *at = words.ptr; at < line.ptr + line.len; at++) {
		bool announces_literal =
			at + 1 == words.ptr + words.len && str_ends(words, STR("::"));

		if (char_in(*at, INLINE_MARKUP) || announces_literal)
			buf_add_char(out, '\\');
		buf_add_char(out, *at);
	}
}

void rst_add_escaped(struct buf *out, struct str text)
{
	while (text.len) {
		bool has_break = str_has(text, '\n');

		add_line(out, str_cut(&text, '\n'));
		buf_add_repeated(out, '\n', has_break);
	}
}
