#include "cli/input_rows.h"

#include <errno.h>

#include "base/file.h"
#include "base/utf8.h"
#include "cli/input_files.h"
#include "cli/row_output.h"
#include "model/flatten.h"

enum { READ_CHUNK = 128 << 10 };

struct input {
	int fd;
	struct str name;
	row_handler *handle;
	void *context;
	struct buf bytes; /* what has been read and not yet handled */
	size_t searched;  /* this much of it is known to hold no newline */
	struct buf scratch;
	uint32_t line;
	size_t rows;
	bool saw_error_row;
	struct error error;
};

static void receive_error_row(struct input *input, const struct row *row)
{
	/* The message was printed at its source, but rows may have been stored since. */
	if (!diag_pass_on(row) && !input->saw_error_row)
		diag_note(str_is(input->name, "-") ? STR_NONE : input->name, input->line,
			  "an error row: an earlier stage failed");
	input->saw_error_row = true;
	diag_raise(STATUS_TROUBLE);
}

static bool handle_line(struct input *input, struct str line)
{
	struct row row;

	input->line++;
	line.len -= str_ends(line, STR("\r"));
	/* BOMs and headers are looked for on every line, because row files get concatenated. */
	if (str_starts(line, UTF8_BOM))
		line = str_skip(line, UTF8_BOM.len);
	if (!row_parse(&row, line, &input->scratch, &input->error)) {
		line = str_trim(line);
		if (line.len == 0 || str_is(line, ROW_HEADER))
			return true;
		buf_set(&input->error.file, input->name);
		input->error.line = input->line;
		return false;
	}
	input->rows++;
	if (row.type == TYPE_ERROR)
		receive_error_row(input, &row);
	else
		input->handle(input->context, &row);
	return true;
}

static bool handle_whole_lines(struct input *input)
{
	const char *start = input->bytes.ptr;
	const char *end = start + input->bytes.len;
	const char *from = start + input->searched;
	const char *newline;

	while ((newline = memchr(from, '\n', (size_t)(end - from)))) {
		if (!handle_line(input, str_between(start, newline)))
			return false;
		start = from = newline + 1;
	}
	input->searched = input->bytes.len = (size_t)(end - start);
	if (start != input->bytes.ptr)
		memmove(input->bytes.ptr, start, input->bytes.len);
	return true;
}

static bool handle_unfinished_line(struct input *input)
{
	struct str line = buf_str(&input->bytes);
	struct stat status;

	/* A line without a tab is blank or no row at all, and the usual message says more. */
	if (!str_has(line, '\t') || (fstat(input->fd, &status) == 0 && S_ISREG(status.st_mode)))
		return handle_line(input, line);
	return FAIL(&input->error, input->name, input->line + 1,
		    "the last row has no newline: the program that wrote it may have died");
}

static ssize_t read_more(struct input *input)
{
	ssize_t count = file_read_some(input->fd, &input->bytes, READ_CHUNK);

	if (count < 0)
		error_format(&input->error, input->name, 0, "cannot read: %s", strerror(errno));
	return count;
}

/* Only a spreadsheet or an editor saves rows as UTF-16, so it is fair to take them in at once. */
static bool decode_utf16(struct input *input, const char *encoding)
{
	return file_read_rest(input->fd, &input->bytes, input->name, &input->error) &&
	       file_decode(&input->bytes, encoding, input->name, &input->error);
}

static bool read_input(struct input *input)
{
	const char *encoding;
	ssize_t count;

	do
		count = read_more(input);
	while (count > 0 && input->bytes.len < 2);
	encoding = file_marked_encoding(buf_str(&input->bytes));
	if (encoding)
		count = decode_utf16(input, encoding) ? 0 : -1;
	for (; count >= 0; count = read_more(input)) {
		if (!handle_whole_lines(input))
			return false;
		if (count == 0)
			return handle_unfinished_line(input);
	}
	return false;
}

static size_t read_stored(const char *name, row_handler *handle, void *context)
{
	struct input input = {.name = str_from(name), .handle = handle, .context = context};

	input.fd = file_open(name, &input.error);
	if (input.fd < 0 || !read_input(&input))
		diag_report(&input.error);
	if (input.fd >= 0)
		file_close(input.fd);
	error_free(&input.error);
	buf_free(&input.bytes);
	buf_free(&input.scratch);
	return input.rows;
}

size_t rows_read_stored(arg_list operands, row_handler *handle, void *context)
{
	size_t count = operands.count ? 0 : read_stored("-", handle, context);

	for (size_t i = 0; i < operands.count; i++)
		count += read_stored(operands.at[i], handle, context);
	return count;
}

/* Rows that come straight from config files. */
struct direct_input {
	row_handler *handle;
	void *context;
	size_t rows;
};

static void count_and_handle(void *context, const struct row *row)
{
	struct direct_input *input = context;

	input->rows++;
	input->handle(input->context, row);
}

static void hand_over_config(void *context, void *state, const struct config *config,
			     struct turn *turn)
{
	(void)state;
	(void)turn;
	flatten_all(&(struct flattening){config->source, config->name, count_and_handle, context});
}

size_t rows_read(arg_list operands, row_handler *handle, void *context)
{
	struct direct_input direct = {handle, context};
	struct file_job job = {
		.pace = PACE_IN_ORDER, .context = &direct, .handle = hand_over_config};
	size_t count = operands.count ? 0 : read_stored("-", handle, context);

	for (size_t i = 0, end = 0; i < operands.count; i = ++end) {
		while (end < operands.count && files_is_config(operands.at[end]))
			end++;
		if (end > i)
			files_run(&job, (arg_list){.at = operands.at + i, .count = end - i});
		if (end < operands.count)
			count += read_stored(operands.at[end], handle, context);
	}
	return count + direct.rows;
}

size_t rows_read_file(const char *name, row_handler *handle, void *context)
{
	return rows_read((arg_list){.at = &name, .count = 1}, handle, context);
}

void rows_require_some(size_t count)
{
	if (count == 0 && diag_status() != STATUS_TROUBLE)
		diag_trouble(STR_NONE, 0, "no rows came in: did the program before this one fail?");
}
