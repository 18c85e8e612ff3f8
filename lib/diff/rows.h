/* Differences as the rows that ask tsvpatch to remove them. */
#ifndef CONFTSV_DIFF_ROWS_H
#define CONFTSV_DIFF_ROWS_H

#include "diff/compare.h"
#include "model/row_sink.h"

/* The caller sets the members above the blank line, and frees the sink's path. */
struct diff_rows {
	struct row_sink sink;
	bool comments_are_foreign; /* as in the old file's format */
	/* Gets the row of each new comment that the old file cannot hold, in place of the sink. */
	row_handler *lose_comment;
	/* Both sides were read with blank lines, which then come along with any difference. */
	bool spacing;

	bool loses_comments, has_blank_lines, shifts_lines, may_share_lines, has_comment_rows,
		has_detached_row;
};

/* Writes the rows for one file, and returns the number of differences. Old nodes may get stamps. */
size_t diff_rows_write(struct diff_rows *rows, struct criteria *criteria,
		       const struct document_file *old, const struct document_file *new);

#endif
