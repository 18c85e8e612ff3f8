/*
 * Rows that are kept as lines until later. Every row repeats its whole path, so
 * the rows of a small file with long keys can be huge. The start of a long path is therefore cut
 * into pieces, which are stored once, and the line has only the rest.
 */
#ifndef CONFTSV_ROW_STORED_ROWS_H
#define CONFTSV_ROW_STORED_ROWS_H

#include "base/hash_table.h"
#include "row/row.h"

/* All zero is empty. While one thread adds rows, others may read the lines that it has made. */
struct path_pieces {
	struct table table;
	struct arena arena;
	struct buf key;
};

/* A path in two parts. `start` is NULL for one that is short. */
struct stored_path {
	const struct path_piece *start;
	struct str rest;
};

/* The line lasts as long as the pieces. It is for stored_row_take alone. */
void stored_row_add(struct buf *lines, struct path_pieces *pieces, const struct row *row);

/* Takes the first line. It is a row that has the rest of its path, which follows *start. */
struct str stored_row_take(struct str *lines, const struct path_piece **start);

/* Where paths are put together. All zero is empty. */
struct joined_path {
	struct buf text;
	const struct path_piece *start;
};

/* The whole path, which lasts until `joined` is used again. */
struct str stored_path_join(struct stored_path path, struct joined_path *joined);

/* Leaves it empty. */
void path_pieces_free(struct path_pieces *pieces);

#endif
