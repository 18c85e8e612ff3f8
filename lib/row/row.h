/* One row, as conftsv-rows(5) describes it. */
#ifndef CONFTSV_ROW_ROW_H
#define CONFTSV_ROW_ROW_H

#include "base/error.h"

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
	TYPE_ERROR,
};

/* The texts are decoded (a tab is a tab) and belong to whoever made the row. */
struct row {
	struct str file;
	uint32_t doc, line;
	struct str path;
	enum type type;
	struct str tag; /* "!Ref", or empty */
	struct str value;
	struct str raw; /* of a row that was read: its line, without the line end */
};

/* The row is valid during the call only. */
typedef void row_handler(void *context, const struct row *row);

static inline bool type_is_collection(enum type type)
{
	return type == TYPE_MAP || type == TYPE_SEQ;
}

/* NUL-terminated. */
struct str type_name(enum type type);

/* Adds the row's line, newline included. */
void row_format(struct buf *buf, const struct row *row);

/*
 * Parses one line without its line end. The row points into the line and into `scratch`, which
 * is overwritten. A failure leaves the error's place for the caller to fill.
 */
bool row_parse(struct row *row, struct str line, struct buf *scratch, struct error *error);

#endif
