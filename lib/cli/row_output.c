#include "cli/row_output.h"

#include <unistd.h>

#include "base/utf8.h"
#include "cli/stdout.h"
#include "row/path.h"

/* A terminal has just shown the message, and no program there needs the row. */
static void forward_trouble(struct str file, uint32_t line, struct str message)
{
	if (!isatty(STDOUT_FILENO))
		row_write_error(file, 0, line, message);
}

const struct error_forwarding forward_as_error_rows = {forward_trouble, row_pass,
						       "-\t0\t0\t.\terror\tout of memory\n"};

static void row_write(const struct row *row)
{
	row_format(&stdout_buffer, row);
	stdout_commit();
}

void row_write_handler(void *unused, const struct row *row)
{
	(void)unused;
	row_write(row);
}

void row_pass(const struct row *row)
{
	row_add(&stdout_buffer, row);
	stdout_commit();
}

void row_write_error(struct str file, uint32_t doc, uint32_t line, struct str message)
{
	struct buf printable = {0};

	/* The message may quote the very bytes that were not text. */
	utf8_add_printable(&printable, message);
	row_write(&(struct row){
		.file = file.len ? file : STR("-"),
		.doc = doc,
		.line = line,
		.path = PATH_ROOT,
		.type = TYPE_ERROR,
		.value = buf_str(&printable),
	});
	buf_free(&printable);
}
