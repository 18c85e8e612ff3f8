#include "row/path.h"

#include "base/bytes.h"
#include "base/limits.h"

static bool is_valid_tilde(struct str path, size_t at)
{
	if (at + 1 == path.len)
		return false;
	return char_in(path.ptr[at + 1], path.ptr[at - 1] == '/' ? "01=:" : "01");
}

bool path_check(struct str path, struct error *error)
{
	if (!str_starts(path, STR("/")))
		return str_equal(path, PATH_ROOT) ||
		       FAIL(error, STR_NONE, 0,
			    "the path '%.*s' does not start with /; the root is .", STR_ARG(path));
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

int segment_compare_indexes(struct str a, struct str b)
{
	return a.len == b.len ? str_compare(a, b) : a.len < b.len ? -1 : 1;
}
