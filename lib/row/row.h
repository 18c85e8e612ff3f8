/* One row, as conftsv-rows(5) describes it. */
#ifndef CONFTSV_ROW_ROW_H
#define CONFTSV_ROW_ROW_H

#include "base/error.h"
#include "row/stamp.h"

#define ROW_HEADER "file\tdoc\tline\tpath\ttype\tvalue"

enum type {
	TYPE_STR,
	TYPE_INT,
	TYPE_FLOAT,
	TYPE_BOOL,
	TYPE_NULL,
	TYPE_BARE,
	TYPE_DATE,
	TYPE_MAP,
	TYPE_SEQ,
	TYPE_DEL,
	TYPE_RENAME,
	TYPE_BEFORE,
	TYPE_COMMENT,
	TYPE_ERROR,
	/* Stamps hash these numbers, so new types come last. */
	TYPE_ABOVE,
	TYPE_DETACHED,
	TYPE_BELOW,
};

enum { COMMENT_TYPE_COUNT = 4 };

/* The texts are decoded (a tab is a tab) and belong to whoever made the row. */
struct row {
	struct str file;
	uint32_t doc, line;
	struct str path;
	enum type type;
	struct str tag; /* "!Ref", or empty */
	struct str value;
	struct str raw;   /* of a row that was read: its line, without the line end; else empty */
	uint32_t stamp;   /* row/stamp.h; 0: none */
	uint32_t new_doc; /* 0, or the rank from 1 of a new document before `doc`: ~+2.1 has rank 2
			   */
};

/* The row is valid during the call only. */
typedef void row_handler(void *context, const struct row *row);

static inline bool type_is_collection(enum type type)
{
	return type == TYPE_MAP || type == TYPE_SEQ;
}

/* Whether it is a value's type. The others ask for an edit, or are comments or errors. */
static inline bool type_is_data(enum type type)
{
	return type < TYPE_DEL;
}

static inline bool type_is_comment(enum type type)
{
	return type == TYPE_COMMENT || type >= TYPE_ABOVE;
}

/* Whether such a comment is whole lines as the file has them, blank ones included. */
static inline bool type_holds_spacing(enum type type)
{
	return type == TYPE_DETACHED || type == TYPE_BELOW;
}

/* The types of comments, numbered from 0, and the way back. */
static inline size_t comment_index(enum type type)
{
	return type == TYPE_COMMENT ? 0 : 1 + (size_t)(type - TYPE_ABOVE);
}

static inline enum type comment_type(size_t index)
{
	return index ? (enum type)(TYPE_ABOVE + index - 1) : TYPE_COMMENT;
}

/* Of the row's path, type and value. `path_hash` is from stamp_hash_path. */
static inline uint64_t row_hash(uint64_t path_hash, const struct row *row)
{
	uint64_t state = hash_number(path_hash, row->type);

	if (row->tag.len)
		state = hash_text(state, row->tag);
	return hash_finish(hash_text(state, row->value));
}

/* The content of the stamp that a reader gives to such a row. */
static inline uint32_t row_stamp(const struct row *row, uint32_t context)
{
	return stamp_add(row_hash(stamp_hash_path(row->path), row), row->value.len == 0, context);
}

/* The context of a stamped row. If the row has been edited, the result is an arbitrary number. */
static inline uint32_t row_context(const struct row *row)
{
	return (stamp_content(row->stamp) + STAMP_COUNT - row_stamp(row, 0)) % STAMP_COUNT;
}

/* NUL-terminated. */
struct str type_name(enum type type);

/* Adds one field's text, with its escapes. */
void row_add_field(struct buf *buf, struct str text);

/* Adds the row's line, newline included. */
void row_format(struct buf *buf, const struct row *row);

/* The same for a row that has not been changed: one that was read is copied, which is faster. */
static inline void row_add(struct buf *buf, const struct row *row)
{
	if (row->raw.len == 0) {
		row_format(buf, row);
		return;
	}
	buf_add(buf, row->raw);
	buf_add_char(buf, '\n');
}

/*
 * Parses one line without its line end. The row points into the line and into `scratch`, which
 * is overwritten. A failure leaves the error's place for the caller to fill.
 */
bool row_parse(struct row *row, struct str line, struct buf *scratch, struct error *error);

#endif
