#include "row/path_pattern.h"

#include "row/path.h"

/* Returning to the latest star alone is enough, here and for segments: no exponential search. */
static bool glob_matches(struct str glob, struct str text)
{
	size_t after_star = 0;
	size_t resume = 0;
	size_t g = 0;

	for (size_t t = 0; t < text.len;) {
		if (g < glob.len && glob.ptr[g] == '*') {
			after_star = ++g;
			resume = t;
			if (g == glob.len)
				return true;
		} else if (g < glob.len && glob.ptr[g] == text.ptr[t]) {
			g++;
			t++;
		} else if (after_star) {
			g = after_star;
			t = ++resume;
		} else {
			return false;
		}
	}
	while (g < glob.len && glob.ptr[g] == '*')
		g++;
	return g == glob.len;
}

/* Paths have "~:" only before digits. A pattern may put it before any key that is a string. */
static bool has_needless_mark(struct str glob)
{
	if (!str_starts(glob, STR("~:")))
		return false;
	for (size_t i = 2; i < glob.len; i++)
		if (!char_is_digit(glob.ptr[i]) && glob.ptr[i] != '*')
			return true;
	return glob.len == 2;
}

bool pattern_matches_segment(struct str glob, struct str segment)
{
	if (segment_unmarked(glob).len == glob.len)
		return glob_matches(glob, segment_unmarked(segment));
	if (has_needless_mark(glob))
		return !segment_is_typed(segment) &&
		       glob_matches(segment_unmarked(glob), segment_canonical(segment));
	return glob_matches(glob, segment);
}

static bool match(struct str pattern, struct str path, bool or_below)
{
	struct str after_stars = {0};
	struct str resume = {0};
	struct str glob;
	struct str segment;

	for (;;) {
		bool has_glob = path_next(&pattern, &glob);

		if (has_glob && str_is(glob, "**")) {
			after_stars = pattern;
			resume = path;
			continue;
		}
		if (!has_glob && or_below)
			return true;
		if (!path_next(&path, &segment))
			return !has_glob;
		if (has_glob && pattern_matches_segment(glob, segment))
			continue;
		if (!after_stars.ptr || !path_next(&resume, &segment))
			return false;
		pattern = after_stars;
		path = resume;
	}
}

bool pattern_matches(struct str pattern, struct str path)
{
	return match(pattern, path, false);
}

bool pattern_covers(struct str pattern, struct str path)
{
	return match(pattern, path, true);
}

bool patterns_cover(const pattern_list *patterns, struct str path)
{
	for (size_t i = 0; i < patterns->count; i++)
		if (pattern_covers(patterns->at[i], path))
			return true;
	return false;
}
