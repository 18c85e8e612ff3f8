#include "query/match_path.h"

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

bool match_glob(struct str glob, struct str segment)
{
	if (segment_unmarked(glob).len == glob.len)
		return glob_matches(glob, segment_unmarked(segment));
	if (has_needless_mark(glob))
		return !segment_is_typed(segment) &&
		       glob_matches(segment_unmarked(glob), segment_canonical(segment));
	return glob_matches(glob, segment);
}

/* Most steps are a plain key or a lone star, and most segments have no mark. */
static inline bool step_matches(const struct selector_step *step, struct str segment)
{
	if (step->kind == STEP_KEY && str_at(step->text, 0) != '~' && str_at(segment, 0) != '~')
		return str_equal(step->text, segment);
	if (step->kind == STEP_QUOTED)
		return str_equal(step->text, segment_unmarked(segment)) &&
		       !segment_is_index(segment);
	return step->kind != STEP_TEST &&
	       (str_equal(step->text, STR("*")) || match_glob(step->text, segment));
}

bool match_segment(const struct selector_step *step, struct str segment)
{
	return step_matches(step, segment);
}

static bool is_literal(const struct selector_step *step, struct str segment)
{
	return step->literal.len && str_equal(step->literal, segment_unmarked(segment));
}

struct mapping_keys {
	struct str parent;
	struct known_key {
		struct str key;
		struct known_key *next;
	} * keys;
};

static bool is_known(const struct literal_keys *known, struct str parent, struct str key)
{
	const struct mapping_keys *entry =
		known && known->parents.count ? table_find(&known->parents, parent) : NULL;

	for (const struct known_key *at = entry ? entry->keys : NULL; at; at = at->next)
		if (str_equal(at->key, key))
			return true;
	return false;
}

static void note_key(struct literal_keys *known, struct str parent, struct str key)
{
	struct mapping_keys *entry =
		table_intern(&known->parents, &known->arena, parent, sizeof(*entry));
	struct known_key *added = ARENA_NEW(&known->arena, struct known_key);

	*added = (struct known_key){key, entry->keys};
	entry->keys = added;
}

void literal_keys_note(struct literal_keys *known, struct str literal, struct str path)
{
	struct str segment;

	if (!str_has(path, literal.ptr[literal.len - 1]))
		return;
	for (struct str rest = path; path_next(&rest, &segment);) {
		struct str parent = str_between(path.ptr, segment.ptr - 1);

		if (str_equal(literal, segment_unmarked(segment)) &&
		    !is_known(known, parent, literal))
			note_key(known, parent, literal);
	}
}

void literal_keys_clear(struct literal_keys *known)
{
	known->parents = (struct table){0};
	arena_reset(&known->arena);
}

bool match_path_from(const struct selector *selector, size_t first, struct str path, size_t offset,
		     const struct literal_keys *known)
{
	struct str rest = str_skip(path, offset);
	struct str resume = STR_NONE;
	size_t after_stars = 0;

	for (size_t i = first; i < selector->steps.count;) {
		const struct selector_step *step = &selector->steps.at[i];
		bool is_taken = step->literal.len &&
				is_known(known, str_between(path.ptr, rest.ptr), step->literal);
		struct str segment;

		if (step->kind == STEP_ANY_DEPTH && !is_taken) {
			after_stars = ++i;
			resume = rest;
			continue;
		}
		if (!path_next(&rest, &segment))
			return false;
		if (is_literal(step, segment)) {
			i += step->segment_steps;
		} else if (!is_taken && step_matches(step, segment)) {
			i++;
		} else if (after_stars && path_next(&resume, &segment)) {
			i = after_stars;
			rest = resume;
		} else {
			return false;
		}
	}
	return true;
}

bool match_path(const selector_list *selectors, struct str path)
{
	for (size_t i = 0; i < selectors->count; i++)
		if (match_path_from(&selectors->at[i], 0, path, 0, NULL))
			return true;
	return false;
}
