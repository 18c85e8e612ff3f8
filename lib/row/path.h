/*
 * Paths. A "segment" is one step as it stands in a path, with its mark and ~0 and ~1;
 * a "key" is the text that a document holds.
 */
#ifndef CONFTSV_ROW_PATH_H
#define CONFTSV_ROW_PATH_H

#include "base/error.h"

#define PATH_ROOT STR(".")

/* The segment for "one past a sequence's end". In a mapping it is a key like any other. */
#define PATH_APPEND STR("-")

/* Checks the syntax and the depth. A failure leaves the error's place for the caller to fill. */
bool path_check(struct str path, struct error *error);

/* Takes the first segment off *rest, which starts as a checked path. False when none is left. */
static inline bool path_next(struct str *rest, struct str *segment)
{
	const char *slash;

	if (rest->len == 0 || rest->ptr[0] != '/')
		return false;
	slash = memchr(rest->ptr + 1, '/', rest->len - 1);
	*segment = str_between(rest->ptr + 1, slash ? slash : rest->ptr + rest->len);
	*rest = str_skip(*rest, segment->len + 1);
	return true;
}

/* The last segment; empty for the root. */
struct str path_last(struct str path);

/* The path without its last segment; empty below the root, and for the root. */
struct str path_parent(struct str path);

/* A path that is built in a buffer is empty at the root. This gives it as a row has it. */
static inline struct str path_of(const struct buf *built)
{
	return built->len ? buf_str(built) : PATH_ROOT;
}

static inline void path_push(struct buf *built, struct str segment)
{
	buf_add_char(built, '/');
	buf_add(built, segment);
}

static inline bool segment_is_index(struct str segment)
{
	return str_is_digits(segment);
}

/* Whether it names a new item before an old one: "~+2". */
static inline bool segment_is_insertion(struct str segment)
{
	return str_starts(segment, STR("~+"));
}

/* Whether only a sequence can have it. */
static inline bool segment_is_item(struct str segment)
{
	return segment_is_index(segment) || segment_is_insertion(segment);
}

/* An item or a document: the old one at `index`, or with a rank from 1, a new one before it. */
struct position {
	uint32_t index, rank;
};

/* Reads "2", "~+2" (rank 1) or "~+2.1" (rank 2). False for other text and for huge numbers. */
bool position_parse(struct str segment, struct position *position);
int position_compare(struct position a, struct position b);

/* Write the segment. position_put needs this much room, and returns the end. */
enum { POSITION_ROOM = sizeof("~+4294967295.4294967295") };
char *position_put(char *out, struct position position);
void position_add(struct buf *buf, struct position position);

/* Whether the key is an unquoted number, boolean or null: "~=200". */
static inline bool segment_is_typed(struct str segment)
{
	return str_starts(segment, STR("~="));
}

/* Without the mark, but still with ~0 and ~1. */
struct str segment_unmarked(struct str segment);

/* Add the segment for a key, and the key of a segment. */
void segment_encode(struct buf *buf, struct str key, bool typed);
void segment_decode(struct buf *buf, struct str segment);

/* The one spelling of a segment: an index loses leading zeros, other text a needless "~:". */
struct str segment_canonical(struct str segment);

/* Orders two canonical segments of a sequence: by position, however large, and "-" last. */
int segment_compare_items(struct str a, struct str b);

#endif
