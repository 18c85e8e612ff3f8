#include "row/path.h"

#include "base/limits.h"
#include "base/simd.h"

static bool is_valid_tilde(struct str path, size_t at)
{
	struct str rest = str_skip(path, at);
	struct position position;

	if (at + 1 == path.len)
		return false;
	if (path.ptr[at - 1] == '/' && segment_is_insertion(rest))
		return position_parse(str_cut(&rest, '/'), &position);
	return char_in(path.ptr[at + 1], path.ptr[at - 1] == '/' ? "01=:" : "01");
}

bool path_check(struct str path, struct error *error)
{
	if (!str_starts(path, STR("/")))
		return str_equal(path, PATH_ROOT) ||
		       FAIL(error, STR_NONE, 0,
			    "the path '%.*s' does not start with /; write nested keys as /a/b, and "
			    "the root as .",
			    STR_ARG(path));
	if (path.len > LIMIT_DEPTH && str_count(path, '/') > LIMIT_DEPTH)
		return FAIL(error, STR_NONE, 0, "a path is deeper than the limit of %d levels",
			    LIMIT_DEPTH);
	if (!str_has(path, '~'))
		return true;
	for (size_t at = 1; at < path.len; at++)
		if (path.ptr[at] == '~' && !is_valid_tilde(path, at))
			return FAIL(error, STR_NONE, 0,
				    "a stray ~ in the path '%.*s'; write ~ as ~0 and / as ~1",
				    STR_ARG(path));
	return true;
}

struct str path_last(struct str path)
{
	size_t start = path.len;

	while (start && path.ptr[start - 1] != '/')
		start--;
	return start ? str_skip(path, start) : STR_NONE;
}

struct str path_parent(struct str path)
{
	if (!str_starts(path, STR("/")))
		return STR_NONE;
	return (struct str){path.ptr, path.len - path_last(path).len - 1};
}

struct str segment_unmarked(struct str segment)
{
	if (segment_is_typed(segment) || str_starts(segment, STR("~:")))
		return str_skip(segment, 2);
	return segment;
}

static inline bytes needs_tilde(bytes step)
{
	return (step == '~') | (step == '/');
}

void segment_encode(struct buf *buf, struct str key, bool typed)
{
	char *out;

	if (typed || str_is_digits(key))
		buf_add(buf, typed ? STR("~=") : STR("~:"));
	out = buf_reserve(buf, key.len * 2);
	if (!bytes_copy_testing(out, key, needs_tilde)) {
		buf->len += key.len;
		return;
	}
	for (size_t i = 0; i < key.len; i++) {
		char c = key.ptr[i];

		if (c == '~' || c == '/') {
			*out++ = '~';
			c = c == '~' ? '0' : '1';
		}
		*out++ = c;
	}
	buf->len = (size_t)(out - buf->ptr);
}

void segment_decode(struct buf *buf, struct str segment)
{
	struct str rest = segment_unmarked(segment);

	for (buf_add(buf, str_cut(&rest, '~')); rest.len; buf_add(buf, str_cut(&rest, '~'))) {
		buf_add_char(buf, rest.ptr[0] == '0' ? '~' : '/');
		rest = str_skip(rest, 1);
	}
}

struct str segment_canonical(struct str segment)
{
	if (segment.len < 2)
		return segment;
	if (segment.ptr[0] == '0' && segment_is_index(segment))
		while (segment.len > 1 && segment.ptr[0] == '0')
			segment = str_skip(segment, 1);
	else if (str_starts(segment, STR("~:")) && !str_is_digits(str_skip(segment, 2)))
		segment = str_skip(segment, 2);
	return segment;
}

/* With no leading zero, so that each new item has one spelling. */
static bool parse_count(struct str text, uint32_t *count)
{
	return (text.len == 1 || str_at(text, 0) != '0') && str_to_u32(text, count) &&
	       *count < UINT32_MAX;
}

bool position_parse(struct str segment, struct position *position)
{
	struct str rest;

	*position = (struct position){0};
	if (!segment_is_insertion(segment))
		return str_to_u32(segment, &position->index);
	rest = str_skip(segment, 2);
	if (!parse_count(str_cut(&rest, '.'), &position->index) ||
	    (str_has(segment, '.') && !(parse_count(rest, &position->rank) && position->rank)))
		return false;
	position->rank++;
	return true;
}

int position_compare(struct position a, struct position b)
{
	if (a.index != b.index)
		return a.index < b.index ? -1 : 1;
	/* Rank 0, the old one, wraps around and so comes after the new ones. */
	return (a.rank - 1 > b.rank - 1) - (a.rank - 1 < b.rank - 1);
}

char *position_put(char *out, struct position position)
{
	if (position.rank) {
		*out++ = '~';
		*out++ = '+';
	}
	out = put_number(out, position.index);
	if (position.rank <= 1)
		return out;
	*out++ = '.';
	return put_number(out, position.rank - 1);
}

void position_add(struct buf *buf, struct position position)
{
	char *end = position_put(buf_reserve(buf, POSITION_ROOM), position);

	buf->len = (size_t)(end - buf->ptr);
}

int segment_compare_items(struct str a, struct str b)
{
	struct position left;
	struct position right;

	if (!segment_is_item(a) || !segment_is_item(b))
		return segment_is_item(b) - segment_is_item(a);
	if (!segment_is_insertion(a) && !segment_is_insertion(b))
		return a.len == b.len ? str_compare(a, b) : a.len < b.len ? -1 : 1;
	if (!position_parse(a, &left))
		return 1;
	return position_parse(b, &right) ? position_compare(left, right) : -1;
}
