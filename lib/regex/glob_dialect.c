#include "regex/glob_dialect.h"

/* Each !(...) doubles what follows it. */
enum { MOST_NESTED = 16, MOST_NEGATIONS = 4 };

static bool starts_group(struct str glob)
{
	return char_in(str_at(glob, 0), "@?*+!") && str_at(glob, 1) == '(';
}

/* The length of the [set] at the start, or 0. */
static size_t set_length(struct str glob)
{
	size_t at = char_in(str_at(glob, 1), "!^") ? 3 : 2;

	if (str_at(glob, 0) != '[')
		return 0;
	while (at < glob.len && glob.ptr[at] != ']')
		at++;
	return at < glob.len ? at + 1 : 0;
}

static void add_literal(struct buf *out, char c)
{
	buf_add_repeated(out, '\\', !char_is_alnum(c) && (unsigned char)c < 0x80);
	buf_add_char(out, c);
}

static void add_set(struct buf *out, struct str set)
{
	bool is_negated = char_in(set.ptr[1], "!^");

	buf_add_cstr(out, is_negated ? "[^/" : "[");
	for (size_t at = 1 + is_negated; at < set.len - 1; at++)
		if (set.ptr[at] == '-' && at > 1U + is_negated)
			buf_add_char(out, '-');
		else
			add_literal(out, set.ptr[at]);
	buf_add_char(out, ']');
}

/* Adds one wildcard, set or character, and returns its length in the glob. */
static size_t add_piece(struct buf *out, struct str rest, bool starts_segment)
{
	size_t length = set_length(rest);

	if (length) {
		add_set(out, (struct str){rest.ptr, length});
		return length;
	}
	if (starts_segment && (str_starts(rest, STR("**/")) || str_is(rest, "**"))) {
		buf_add_cstr(out, rest.len > 2 ? "(?:[^/]+/)*" : ".+");
		return rest.len > 2 ? 3 : 2;
	}
	if (char_in(rest.ptr[0], "*?")) {
		buf_add_cstr(out, rest.ptr[0] == '*' ? "[^/]*" : "[^/]");
		return str_starts(rest, STR("**")) ? 2 : 1;
	}
	length = rest.ptr[0] == '\\' && rest.len > 1 ? 2 : 1;
	add_literal(out, rest.ptr[length - 1]);
	return length;
}

static bool add_glob(struct buf *out, struct str glob, size_t at, bool is_negation);

/* !(a)rest matches where @(a)rest does not. The group itself is then kept, but matches nothing. */
static bool open_negation(struct buf *out, struct str glob, size_t at)
{
	buf_add(out, STR("(?!"));
	if (!add_glob(out, glob, at, true))
		return false;
	buf_add(out, STR(")[^/]*"));
	return true;
}

static const char *group_ending(char opener)
{
	static const char *const endings[] = {")?", ")*", ")+", "){0}"};
	static const char openers[] = "?*+!";

	return char_in(opener, openers) ? endings[strchr(openers, opener) - openers] : ")";
}

/* `is_negation`: the glob starts with a !( that is to be read as @(. False if it is malformed. */
static bool add_glob(struct buf *out, struct str glob, size_t at, bool is_negation)
{
	char open[MOST_NESTED + 1] = {0};
	size_t depth = 0;

	for (size_t start = at; at < glob.len;) {
		struct str rest = str_skip(glob, at);
		char c = (char)(is_negation && at == start ? '@' : rest.ptr[0]);
		bool in_braces = open[depth] == '{';

		if (c == '{' || starts_group(rest)) {
			if (depth == MOST_NESTED ||
			    (c == '!' && (depth || !open_negation(out, glob, at))))
				return false;
			open[++depth] = c;
			buf_add(out, STR("(?:"));
			at += c == '{' ? 1 : 2;
		} else if (depth && c == (in_braces ? ',' : '|')) {
			buf_add_char(out, '|');
			at++;
		} else if (depth && c == (in_braces ? '}' : ')')) {
			buf_add_cstr(out, group_ending(open[depth--]));
			at++;
		} else {
			at += add_piece(out, rest, at == 0 || char_in(glob.ptr[at - 1], "/{,"));
		}
	}
	buf_add(out, STR("\\z"));
	return depth == 0;
}

static bool translate(struct str glob, struct buf *out, struct bigram_filter *needed,
		      struct buf *fault)
{
	(void)needed;
	buf_add(out, STR("(?s)(?<![^/])"));
	if (str_count(glob, '!') <= MOST_NEGATIONS && add_glob(out, glob, 0, false))
		return true;
	buf_add_cstr(fault, "a group of the glob is not closed, or its groups are too intricate");
	return false;
}

const struct regex_dialect glob_dialect = {.translate = translate};

struct glob_literals glob_find_literals(struct str glob)
{
	struct glob_literals literals = {STR_NONE, {glob.ptr, 0}};
	bool is_counted = true;
	size_t depth = 0;

	for (size_t at = 0; at < glob.len; at++) {
		struct str rest = str_skip(glob, at);
		size_t set = set_length(rest);
		char c = rest.ptr[0];

		depth += char_in(c, "{(");
		is_counted = depth == 0 || (is_counted && !char_in(c, ",("));
		literals.length +=
			is_counted && !set && !starts_group(rest) && !char_in(c, "/*?{}");
		if (depth || set || char_in(c, "*?\\") || starts_group(rest)) {
			at += set ? set - 1 : c == '\\' && rest.len > 1;
			literals.ending = (struct str){glob.ptr + at + 1, 0};
		} else {
			if (++literals.ending.len > literals.longest.len)
				literals.longest = literals.ending;
		}
		depth -= depth && char_in(c, "})");
	}
	return literals;
}
