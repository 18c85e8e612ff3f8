#include "expr/lex.h"

#include "base/simd.h"

#define NO_BREAK_SPACE STR("\xc2\xa0")

static inline bool at_no_break_space(struct str text, size_t at)
{
	return str_at(text, at) == NO_BREAK_SPACE.ptr[0] &&
	       str_at(text, at + 1) == NO_BREAK_SPACE.ptr[1];
}

static inline size_t space_length(struct str text)
{
	size_t at = 0;

	while (char_is_space(str_at(text, at)) || at_no_break_space(text, at))
		at += char_is_space(text.ptr[at]) ? 1 : NO_BREAK_SPACE.len;
	return at;
}

/* Every other character beyond ASCII counts as a letter. */
static inline bool is_name_byte(struct str text, size_t at)
{
	char c = str_at(text, at);

	return char_is_alnum(c) || c == '_' || (c & 0x80 && !at_no_break_space(text, at));
}

/* Counters have long names, and this is where most of an equation's bytes go by. */
static size_t skip_ascii_name(struct str text, size_t at)
{
	while (at + sizeof(bytes) <= text.len) {
		bytes step = bytes_load(text.ptr + at);
		bytes lower = step | 0x20;
		size_t count = bytes_count_leading(((lower >= 'a') & (lower <= 'z')) |
						   ((step >= '0') & (step <= '9')) | (step == '_'));

		at += count;
		if (count < sizeof(bytes))
			break;
	}
	return at;
}

static size_t name_end(struct str text, size_t at)
{
	at = skip_ascii_name(text, at);
	while (is_name_byte(text, at) || (str_at(text, at) == '.' && is_name_byte(text, at + 1) &&
					  !char_is_digit(str_at(text, at + 1))))
		at++;
	return at;
}

static void set(struct token *token, enum token_kind kind, size_t length)
{
	token->kind = kind;
	token->text.len = length;
}

static void set_operator(struct token *token, enum expr_op op, size_t length)
{
	set(token, TOKEN_OPERATOR, length);
	token->op = op;
}

static void set_bad(struct token *token, const char *fault)
{
	set(token, TOKEN_BAD, 0);
	token->fault = fault;
}

/* The length of `text` through the word that follows its first `at` bytes, if it is `word`. */
static size_t through_word(struct str text, size_t at, const char *word)
{
	size_t start = at + space_length(str_skip(text, at));
	size_t end = name_end(text, start);

	return str_is((struct str){text.ptr + start, end - start}, word) ? end : 0;
}

static void lex_keyword(struct token *token, struct str text)
{
	static const char *const words[] = {"if", "else", "or", "and", "in", "is", NULL};
	static const enum expr_op ops[] = {OP_IF, OP_ELSE, OP_OR, OP_AND, OP_IN, OP_IS};
	struct str word = token->text;
	int found = str_lookup(word, words);

	if (str_is(word, "is") && through_word(text, word.len, "not"))
		set_operator(token, OP_IS_NOT, through_word(text, word.len, "not"));
	else if (found >= 0)
		set_operator(token, ops[found], word.len);
	else if (str_is(word, "not") && through_word(text, word.len, "in"))
		set_operator(token, OP_NOT_IN, through_word(text, word.len, "in"));
	else if (str_is(word, "not"))
		token->kind = TOKEN_NOT;
}

static void lex_word(struct token *token, struct str text)
{
	size_t start = text.ptr[0] == '$';

	if (!is_name_byte(text, start)) {
		set_bad(token, start ? "a name must follow $" : "this character cannot stand here");
		return;
	}
	set(token, TOKEN_NAME, name_end(text, start));
	if (token->text.len <= strlen("else") && text.ptr[0] >= 'a')
		lex_keyword(token, text);
}

static size_t digits_end(struct str text, size_t at, unsigned radix)
{
	size_t start = at;

	while (char_digit_value(str_at(text, at)) < radix ||
	       (at > start && str_at(text, at) == '_' &&
		char_digit_value(str_at(text, at + 1)) < radix))
		at++;
	return at;
}

static size_t number_end(struct str text)
{
	char mark = char_lower(str_at(text, 1));
	unsigned radix = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 10;
	size_t exponent;
	size_t at;

	if (text.ptr[0] == '0' && radix != 10 && digits_end(text, 2, radix) > 2)
		return digits_end(text, 2, radix);
	at = digits_end(text, 0, 10);
	if (str_at(text, at) == '.')
		at = digits_end(text, at + 1, 10);
	if (char_lower(str_at(text, at)) != 'e')
		return at;
	exponent = at + 1 + char_in(str_at(text, at + 1), "+-");
	return char_is_digit(str_at(text, exponent)) ? digits_end(text, exponent, 10) : at;
}

static void lex_number(struct token *token, struct str text)
{
	size_t end = number_end(text);

	if (is_name_byte(text, end) || str_at(text, end) == '.')
		set_bad(token, "not a number");
	else
		set(token, TOKEN_NUMBER, end);
}

/* 0 if it is not closed. */
static size_t string_end(struct str text, size_t start)
{
	for (size_t at = start + 1; at < text.len; at += text.ptr[at] == '\\' ? 2 : 1)
		if (text.ptr[at] == text.ptr[start])
			return at + 1;
	return 0;
}

static size_t index_end(struct str text)
{
	size_t depth = 0;

	for (size_t at = 0; at < text.len; at++) {
		if (text.ptr[at] == '"' || text.ptr[at] == '\'') {
			at = string_end(text, at);
			if (at-- == 0)
				break;
		}
		depth += text.ptr[at] == '[';
		if (text.ptr[at] == ']' && --depth == 0)
			return at + 1;
	}
	return 0;
}

static void set_enclosed(struct token *token, enum token_kind kind, size_t end, const char *fault)
{
	if (end)
		set(token, kind, end);
	else
		set_bad(token, fault);
}

static void lex_comparison(struct token *token, char first, bool with_equals)
{
	if (first == '<')
		set_operator(token, with_equals ? OP_AT_MOST : OP_LESS, 1 + with_equals);
	else if (first == '>')
		set_operator(token, with_equals ? OP_AT_LEAST : OP_GREATER, 1 + with_equals);
	else if (with_equals)
		set_operator(token, first == '=' ? OP_EQUAL : OP_UNEQUAL, 2);
	else
		set_bad(token, "expected == or !=");
}

/* The tokens of one character. For the other characters the kind is 0, which is TOKEN_END. */
static const struct {
	uint8_t kind, op;
} marks[UINT8_MAX + 1] = {
	['('] = {TOKEN_OPEN},
	[')'] = {TOKEN_CLOSE},
	[']'] = {TOKEN_CLOSE_LIST},
	['~'] = {TOKEN_INVERT},
	['+'] = {TOKEN_OPERATOR, OP_ADD},
	['-'] = {TOKEN_OPERATOR, OP_SUBTRACT},
	['*'] = {TOKEN_OPERATOR, OP_MULTIPLY},
	['/'] = {TOKEN_OPERATOR, OP_DIVIDE},
	['%'] = {TOKEN_OPERATOR, OP_MODULO},
	['&'] = {TOKEN_OPERATOR, OP_BIT_AND},
	['|'] = {TOKEN_OPERATOR, OP_BIT_OR},
	[','] = {TOKEN_OPERATOR, OP_COMMA},
};

/* False if the text does not start with one of those, or with ** or //. */
static inline bool lex_mark(struct token *token, struct str text)
{
	char c = str_at(text, 0);

	if (marks[(uint8_t)c].kind == TOKEN_END)
		return false;
	token->kind = marks[(uint8_t)c].kind;
	token->op = marks[(uint8_t)c].op;
	token->text = (struct str){text.ptr, 1};
	if ((c == '*' || c == '/') && str_at(text, 1) == c)
		set_operator(token, c == '*' ? OP_POWER : OP_FLOOR_DIVIDE, 2);
	return true;
}

static void lex_punctuation(struct token *token, struct str text)
{
	char c = text.ptr[0];

	if (c == '[')
		set_enclosed(token, TOKEN_INDEX, index_end(text), "this [ is not closed");
	else if (c == '"' || c == '\'')
		set_enclosed(token, TOKEN_STRING, string_end(text, 0), "this string is not closed");
	else if (char_in(c, "<>=!"))
		lex_comparison(token, c, str_at(text, 1) == '=');
	else
		lex_word(token, text);
}

/* Every token but those of lex_mark after at most one space, which are the most frequent. */
static void lex_slowly(struct token *token, struct str text)
{
	char c;

	text = str_skip(text, space_length(text));
	c = str_at(text, 0);
	token->text.ptr = text.ptr;
	token->op = OP_NONE;
	if (text.len == 0)
		set(token, TOKEN_END, 0);
	else if (char_is_digit(c) || (c == '.' && char_is_digit(str_at(text, 1))))
		lex_number(token, text);
	else if (char_is_alnum(c) || c == '$')
		lex_word(token, text);
	else if (!lex_mark(token, text))
		lex_punctuation(token, text);
}

void lex_next(struct token *token, const char *end)
{
	struct str text = str_between(token->text.ptr + token->text.len, end);

	text = str_skip(text, str_at(text, 0) == ' ');
	if (!lex_mark(token, text))
		lex_slowly(token, text);
}
