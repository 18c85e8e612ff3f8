/* Input: a pattern, a newline, a path. Matching agrees with the definition, tried exhaustively. */
#include "fuzz.h"
#include "query/match_path.h"
#include "row/path.h"

/* The definition takes exponential time in the number of stars. */
enum { MOST_STARS = 6, LONGEST_PATH = 40 };

static bool glob_by_definition(struct str glob, struct str text)
{
	if (glob.len == 0)
		return text.len == 0;
	if (glob.ptr[0] == '*')
		return glob_by_definition(str_skip(glob, 1), text) ||
		       (text.len && glob_by_definition(glob, str_skip(text, 1)));
	return text.len && glob.ptr[0] == text.ptr[0] &&
	       glob_by_definition(str_skip(glob, 1), str_skip(text, 1));
}

/* A mark in the pattern must be in the path too, but paths leave out a "~:" that is needless. */
static bool segment_by_definition(struct str glob, struct str segment)
{
	struct str key = segment_unmarked(glob);
	size_t digits_and_stars = 0;

	if (key.len == glob.len)
		return glob_by_definition(glob, segment_unmarked(segment));
	for (size_t i = 0; i < key.len; i++)
		digits_and_stars += char_in(key.ptr[i], "0123456789*");
	if (segment_is_typed(glob) || (key.len && digits_and_stars == key.len))
		return glob_by_definition(glob, segment);
	return !segment_is_typed(segment) && glob_by_definition(key, segment_canonical(segment));
}

static bool by_definition(struct str pattern, struct str path)
{
	struct str pattern_rest = pattern;
	struct str path_rest = path;
	struct str segment = STR_NONE;
	struct str glob;
	bool has_segment = path_next(&path_rest, &segment);

	if (!path_next(&pattern_rest, &glob))
		return true;
	if (str_is(glob, "**"))
		return by_definition(pattern_rest, path) ||
		       (has_segment && by_definition(pattern, path_rest));
	return has_segment && segment_by_definition(glob, segment) &&
	       by_definition(pattern_rest, path_rest);
}

static void check_key(struct str key)
{
	struct error error = {0};
	struct buf decoded = {0};
	struct buf path = {0};

	buf_add_char(&path, '/');
	segment_encode(&path, key, false);
	REQUIRE(path_check(buf_str(&path), &error) && !segment_is_index(path_last(buf_str(&path))));
	segment_decode(&decoded, segment_canonical(path_last(buf_str(&path))));
	REQUIRE(str_equal(buf_str(&decoded), key));
	buf_free(&decoded);
	buf_free(&path);
}

/* Leaves out what the definition does not cover: brackets, quotes, dots and keys with stars. */
static bool is_simple(struct str pattern, struct str path)
{
	return str_starts(pattern, STR("/")) && !str_has(pattern, '[') && !str_has(pattern, '"') &&
	       !str_has(pattern, '\'') && !str_has(path, '*') &&
	       str_count(pattern, '*') <= MOST_STARS && path.len <= LONGEST_PATH;
}

void fuzz_paths(struct str input)
{
	struct str path = input;
	struct str pattern = str_cut(&path, '\n');
	struct selector selector = {0};
	struct error error = {0};

	check_key(input);
	if (selector_parse(&selector, pattern, &error) && path_check(path, &error)) {
		bool covers = match_path_from(&selector, 0, path, 0, NULL);

		if (is_simple(pattern, path))
			REQUIRE(covers == by_definition(pattern, path));
	}
	selector_free(&selector);
	error_free(&error);
}
