#include "metrics/escape.h"

#include "base/utf8.h"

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

/* docutils also takes a no-break space for white space. */
static struct str first_word(struct str line)
{
	struct str word = {line.ptr, 0};

	while (word.len < line.len && !char_is_space(line.ptr[word.len]) &&
	       !str_starts(str_skip(line, word.len), STR("\u00a0")))
		word.len++;
	return word;
}

bool rst_starts_item(struct str line)
{
	static const char *const bullets[] = {"-", "+", "*", "\u2022", "\u2023", "\u2043", NULL};
	struct str word = first_word(str_trim(line));

	return str_lookup(word, bullets) >= 0 || is_enumerator(word) ||
	       (word.len > 2 && str_starts(word, STR(":")) && str_ends(word, STR(":")));
}

/* Lists, options, comments, underlines and tables are all known by a line's start. */
static bool starts_block(struct str line)
{
	struct str word = first_word(line);

	if (word.len == 0 || char_in(word.ptr[0], INLINE_MARKUP))
		return false;
	return char_in(word.ptr[0], "-+/:") || rst_starts_item(word) ||
	       consists_of(word, "!\"#$%&'(),.;<=>?@[]^{}~");
}

static void add_line(struct buf *out, struct str line)
{
	struct str words = str_trim(line);

	if (starts_block(words))
		buf_add_char(out, '\\');
	/* Doubled, these would be an underline. An escaped space shows as nothing. */
	if (consists_of(words, "\\"))
		buf_add(out, STR("\\ "));
	/* Indentation would start a block quote, so it is left out. */
	for (const char *at = words.ptr; at < line.ptr + line.len; at++) {
		bool announces_literal =
			str_ends(str_between(words.ptr, at + 1), STR("::")) &&
			first_word(str_between(at + 1, line.ptr + line.len)).len == 0;

		if (char_in(*at, INLINE_MARKUP) || announces_literal)
			buf_add_char(out, '\\');
		buf_add_char(out, *at);
	}
}

/* The bytes of the line break that the text starts with, or 0. docutils has those of Python. */
static size_t break_length(struct str text)
{
	return char_in(text.ptr[0], "\n\r\x1c\x1d\x1e") ? 1 : utf8_unicode_break_length(text);
}

void rst_add_escaped(struct buf *out, struct str text)
{
	while (text.len) {
		size_t length = 0;
		size_t end;

		while (length < text.len && !break_length(str_skip(text, length)))
			length++;
		end = length < text.len ? length + break_length(str_skip(text, length)) : length;
		add_line(out, (struct str){text.ptr, length});
		buf_add(out, (struct str){text.ptr + length, end - length});
		text = str_skip(text, end);
	}
}
