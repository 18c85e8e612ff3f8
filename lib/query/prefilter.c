/*
 * A file need not hold a key or a value byte for byte. Folding and indentation change its white
 * space, a ' may be doubled, and an escape can stand for any character or join two lines. So the
 * search ignores white space and ' on both sides, and reads the text both with and without
 * decoding its escapes. It also ignores all that is not ASCII, which covers Unicode's line breaks
 * and JSON's surrogate pairs. Aliases and merges only repeat what the file holds elsewhere.
 */
#include "query/prefilter.h"

#include "base/simd.h"
#include "row/path.h"

/* The start of a key or value, without ignored characters. A short one keeps the search linear. */
struct sought_word {
	char letters[32];
	size_t length;
};

static bool is_ignored(uint32_t code)
{
	return code <= ' ' || code == '\'' || code >= 0x80;
}

static void add_letter(struct sought_word *word, char c)
{
	if (!is_ignored((unsigned char)c) && word->length < sizeof(word->letters))
		word->letters[word->length++] = c;
}

/* Reads what follows a backslash. All escapes but these give white space, controls or non-ASCII. */
static uint32_t take_escape(struct str text, size_t *at)
{
	char c = str_at(text, (*at)++);
	size_t digits = c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
	uint32_t code = 0;

	if (char_in(c, "\"\\/"))
		return (uint32_t)c;
	while (digits--)
		code = code * 16 + char_digit_value(str_at(text, (*at)++));
	return code;
}

/* Whether the word starts at `at`. Its first character must not be an ignored one. */
static bool is_spelled_at(struct str text, size_t at, const struct sought_word *word, bool decodes)
{
	size_t matched = 0;

	while (matched < word->length && at < text.len) {
		uint32_t code = (unsigned char)text.ptr[at++];

		if (code == '\\' && decodes)
			code = take_escape(text, &at);
		if (code == (uint32_t)word->letters[matched])
			matched++;
		else if (matched == 0 || !is_ignored(code))
			return false;
	}
	return matched == word->length;
}

/* How many of the 16 places from `from` on cannot start the word, by their first two bytes. */
static size_t count_hopeless(const char *from, const struct sought_word *word)
{
	bytes first = bytes_load(from);
	bytes second = bytes_load(from + 1);
	bytes may_start =
		(first == '\\') | ((first == (signed char)word->letters[0]) &
				   ((second == (signed char)word->letters[1]) | (second <= ' ') |
				    (second == '\'') | (second == '\\')));

	return bytes_any(may_start) ? bytes_count_leading(~may_start) : sizeof(bytes);
}

/* A single letter is in nearly every file, and not worth a search. */
static bool may_hold(struct str text, const struct sought_word *word)
{
	if (word->length < 2)
		return true;
	for (size_t at = 0; at < text.len; at++) {
		size_t hopeless = sizeof(bytes);

		for (; hopeless == sizeof(bytes) && at + sizeof(bytes) < text.len; at += hopeless)
			hopeless = count_hopeless(text.ptr + at, word);
		if (is_spelled_at(text, at, word, false) || is_spelled_at(text, at, word, true))
			return true;
	}
	return false;
}

/* TOML's numbers are respelled in rows: 1_000 gives 1000, and +inf gives .inf. */
static bool may_hold_value(struct str text, struct str value)
{
	struct sought_word word = {0};
	size_t sign = char_in(str_at(value, 0), "+-");
	bool may_be_number = char_is_digit(str_at(value, sign)) || str_at(value, sign) == '.';

	for (size_t i = 0; i < value.len && !may_be_number; i++)
		add_letter(&word, value.ptr[i]);
	return may_hold(text, &word);
}

/* For the text between two stars. Digits may be an index, or at the start the end of ~0 or ~1. */
static bool may_hold_key_part(struct str text, struct str part, bool follows_star)
{
	struct sought_word word = {0};

	if (str_is_digits(part))
		return true;
	for (size_t i = follows_star && char_in(str_at(part, 0), "01"); i < part.len; i++) {
		char c = part.ptr[i];

		if (c == '~')
			c = str_at(part, ++i) == '0' ? '~' : '/';
		add_letter(&word, c);
	}
	return may_hold(text, &word);
}

static bool may_hold_key(struct str text, struct str glob)
{
	struct str rest = segment_unmarked(glob);

	for (bool follows_star = false; rest.len; follows_star = true)
		if (!may_hold_key_part(text, str_cut(&rest, '*'), follows_star))
			return false;
	return true;
}

static bool may_pass(struct str text, const struct selector_test *test)
{
	return test->negated || ((!predicate_needs_text(&test->predicate) ||
				  may_hold_value(text, test->predicate.text)) &&
				 prefilter_may_match(text, &test->path, test->path.steps.count));
}

static bool may_take_step(struct str text, const struct selector_step *step)
{
	for (const struct selector_test *test = step->test; test; test = test->next)
		if (!may_pass(text, test))
			return false;
	return step->test || step->kind == STEP_FROM_END || may_hold_key(text, step->text);
}

/*
 * Whether a key with the very text of its segment may stand for the step. Without an escape in it,
 * such a key holds all the words that the step needs, so that the search for them covers it.
 */
static bool may_be_literal(struct str text, const struct selector *selector, size_t index)
{
	for (size_t first = 0; first <= index; first++) {
		const struct selector_step *step = &selector->steps.at[first];

		if (first + step->segment_steps > index &&
		    (str_has(step->literal, '~') || str_has(step->literal, '\\')) &&
		    may_hold_key(text, step->literal))
			return true;
	}
	return false;
}

/* From the end, where the keys are rarest. */
bool prefilter_may_match(struct str text, const struct selector *selector, size_t steps)
{
	while (steps--)
		if (!may_take_step(text, &selector->steps.at[steps]) &&
		    !may_be_literal(text, selector, steps))
			return false;
	return true;
}

bool prefilter_may_pass(struct str text, const test_list *tests)
{
	for (size_t i = 0; i < tests->count; i++)
		if (!may_pass(text, &tests->at[i]))
			return false;
	return true;
}
