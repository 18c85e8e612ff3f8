#include "format/toml/scan.h"

#include "base/limits.h"

static size_t quote_run(struct str text, size_t at, char quote)
{
	size_t count = 0;

	while (count < 5 && str_at(text, at + count) == quote)
		count++;
	return count;
}

/* A multi-line string may have two quotes of its own right before the closing three. */
static size_t string_end(struct str text, size_t at)
{
	char quote = text.ptr[at];
	size_t delimiter = quote_run(text, at, quote) >= 3 ? 3 : 1;

	for (at += delimiter; at < text.len; at++) {
		if (text.ptr[at] == '\\' && quote == '"')
			at++;
		else if (delimiter == 1 && (text.ptr[at] == quote || text.ptr[at] == '\n'))
			return at + 1;
		else if (text.ptr[at] == quote && quote_run(text, at, quote) >= 3)
			return at + quote_run(text, at, quote);
	}
	return text.len;
}

size_t toml_scalar_end(struct str text, size_t at)
{
	if (char_in(str_at(text, at), "\"'"))
		return string_end(text, at);
	/* Only a date and its time can have a space between them. */
	while (char_is_alnum(str_at(text, at)) || char_in(str_at(text, at), "+-_.:") ||
	       (str_at(text, at) == ' ' && char_is_digit(str_at(text, at + 1))))
		at++;
	return at;
}

struct level {
	size_t depth;
	bool is_array;
};

struct nesting {
	struct level levels[LIMIT_DEPTH + 2];
	size_t open;
	size_t depth; /* of the key or value being read */
	bool in_value;
};

static void start_entry(struct nesting *nesting)
{
	nesting->depth = nesting->levels[nesting->open].depth + 1;
	nesting->in_value = nesting->levels[nesting->open].is_array;
}

static void follow(struct nesting *nesting, char c)
{
	if (c == '.' && !nesting->in_value) {
		nesting->depth++;
	} else if (c == '=') {
		nesting->in_value = true;
	} else if ((c == '[' || c == '{') && nesting->in_value) {
		nesting->levels[++nesting->open] = (struct level){nesting->depth, c == '['};
		start_entry(nesting);
	} else if ((c == ']' || c == '}') && nesting->open) {
		nesting->depth = nesting->levels[nesting->open--].depth;
		nesting->in_value = true;
	} else if (c == ',' || (c == '\n' && nesting->open == 0)) {
		start_entry(nesting);
	}
}

size_t toml_find_too_deep(struct str text)
{
	struct nesting nesting = {.depth = 1};

	for (size_t at = 0; at < text.len;) {
		char c = text.ptr[at];

		if (c == '"' || c == '\'') {
			at = string_end(text, at);
		} else if (c == '#') {
			while (at < text.len && text.ptr[at] != '\n')
				at++;
		} else {
			follow(&nesting, c);
			/* The one more is the inside of a bracket that may turn out empty. */
			if (nesting.depth > LIMIT_DEPTH + 1)
				return at;
			at++;
		}
	}
	return text.len;
}
