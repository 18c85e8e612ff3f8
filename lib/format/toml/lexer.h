/* The tokens of TOML 1.1, in text that is known to be valid UTF-8. */
#ifndef CONFTSV_FORMAT_TOML_LEXER_H
#define CONFTSV_FORMAT_TOML_LEXER_H

#include "base/error.h"
#include "model/source.h"

/* A function that fails sets the error, and leaves `at` near the fault. */
struct toml_lexer {
	struct str text, name;
	struct error *error;
	size_t at;
	uint32_t line;
	struct source *source; /* if not NULL, it is told of escapes that TOML 1.0 lacks */
};

#define TOML_FAIL(lexer, ...) FAIL((lexer)->error, (lexer)->name, (lexer)->line, __VA_ARGS__)

/* NUL at the end. */
static inline char toml_peek(const struct toml_lexer *lexer)
{
	return str_at(lexer->text, lexer->at);
}

/* Moves past the character if it is next. */
static inline bool toml_take(struct toml_lexer *lexer, char c)
{
	if (toml_peek(lexer) != c)
		return false;
	lexer->at++;
	return true;
}

static inline void toml_skip_blanks(struct toml_lexer *lexer)
{
	while (char_is_blank(toml_peek(lexer)))
		lexer->at++;
}

static inline bool toml_take_line_break(struct toml_lexer *lexer)
{
	size_t at = lexer->at + (toml_peek(lexer) == '\r');

	if (str_at(lexer->text, at) != '\n')
		return false;
	lexer->at = at + 1;
	lexer->line++;
	return true;
}

enum { TOML_DELETE = 0x7f };

static inline bool toml_is_control(char c)
{
	return (unsigned char)c < ' ' || c == TOML_DELETE;
}

static inline bool toml_is_quote(char c)
{
	return c == '"' || c == '\'';
}

static inline bool toml_is_bare_key_char(char c)
{
	return char_is_alnum(c) || c == '_' || c == '-';
}

/* Whether a string that is written so has three quotes at each end. */
static inline bool toml_is_multiline(struct str written)
{
	return str_starts(written, STR("\"\"\"")) || str_starts(written, STR("'''"));
}

/* From a # to the end of its line, without the line break. */
bool toml_lex_comment(struct toml_lexer *lexer);

/*
 * A string, or one part of a dotted key. *contents is a view of the text if that holds them as
 * they are. Otherwise they are added to `decoded`, and it is a view of that.
 */
bool toml_lex_string(struct toml_lexer *lexer, struct buf *decoded, struct str *contents);
bool toml_lex_key(struct toml_lexer *lexer, struct buf *decoded, struct str *contents);

/* Where the part of a key ends that starts at `at`, in text that has passed the parser. */
size_t toml_key_end(struct str text, size_t at);

/* All that could belong to a number, a boolean or a date. May be empty. */
struct str toml_lex_word(struct toml_lexer *lexer);

/* These fail with what was expected, what stands there instead, and the likely cause. */
bool toml_unexpected(const struct toml_lexer *lexer, const char *expected);
bool toml_unexpected_in_key(const struct toml_lexer *lexer, const char *expected);

#endif
