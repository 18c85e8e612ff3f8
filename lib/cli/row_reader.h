/* Reading rows from a file or a pipe as they come, and telling them from a config's text. */
#ifndef CONFTSV_CLI_ROW_READER_H
#define CONFTSV_CLI_ROW_READER_H

#include "base/file.h"
#include "base/mem.h"
#include "row/row.h"

/* One input. The name must outlast it. */
struct row_reader {
	struct file *file; /* its text is the buffer */
	struct str name;
	int fd;
	bool has_ended;
	size_t used;     /* this much of the buffer has been handed over */
	size_t searched; /* and up to here it holds no further newline */
	uint32_t line;
	size_t rows; /* so far, error rows included */
	bool saw_error_row;
	struct buf scratch;
};

/* Reads up to the first line that is not blank. Close the reader even if this fails. */
bool row_reader_open(struct row_reader *reader, struct file *file, const char *name,
		     struct error *error);
void row_reader_close(struct row_reader *reader);

enum first_line { FIRST_LINE_NONE, FIRST_LINE_ROW, FIRST_LINE_DAMAGED_ROW, FIRST_LINE_OTHER };

/* What that line is. A header counts as a row. */
enum first_line row_reader_first_line(struct row_reader *reader);

/* Instead of reading rows: leaves the file as file_read would have. */
bool row_reader_read_text(struct row_reader *reader, struct error *error);

/*
 * The next row, which lasts until the next call. False at the end, or with the error set at a
 * malformed row. An error row is not returned: it is passed on, or noted, and raises the status.
 */
bool row_reader_next(struct row_reader *reader, struct row *row, struct error *error);

/* Operands that hold nothing but rows, or standard input without any. The rest starts as zero. */
struct row_files {
	arg_list operands;

	size_t opened;
	struct file file;
	struct row_reader reader;
	bool is_open;
};

/* As row_reader_next, through all of them. It reports trouble, and frees its memory at the end. */
bool row_files_next(struct row_files *files, struct row *row);

#endif
