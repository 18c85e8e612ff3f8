#include "cli/row_reader.h"

#include <errno.h>

#include "base/utf8.h"
#include "cli/diagnostics.h"

enum { READ_CHUNK = 128 << 10 };

static bool read_more(struct row_reader *reader, struct error *error)
{
	ssize_t count = file_read_some(reader->fd, &reader->file->text, READ_CHUNK);

	reader->has_ended = count <= 0;
	return count >= 0 || FAIL(error, reader->name, 0, "cannot read: %s", strerror(errno));
}

/* From the start of the first line that is not blank. */
static struct str first_text(const struct row_reader *reader)
{
	struct str text = utf8_skip_bom(buf_str(&reader->file->text));

	for (struct str rest = text; rest.len && str_trim(str_cut(&rest, '\n')).len == 0;)
		text = rest;
	return text;
}

bool row_reader_open(struct row_reader *reader, struct file *file, const char *name,
		     struct error *error)
{
	*reader = (struct row_reader){file, str_from(name), file_open(name, error)};
	file->text.len = 0;
	if (reader->fd < 0)
		return false;
	if (fstat(reader->fd, &file->status) < 0)
		return FAIL(error, reader->name, 0, "cannot read: %s", strerror(errno));
	while (!reader->has_ended && file->text.len < READ_CHUNK &&
	       !str_has(first_text(reader), '\n'))
		if (!read_more(reader, error))
			return false;
	/* Only spreadsheets and editors save rows as UTF-16, so it is fair to read it all. */
	file->encoding = file_marked_encoding(buf_str(&file->text));
	return !file->encoding || (row_reader_read_text(reader, error) &&
				   file_decode(&file->text, file->encoding, reader->name, error));
}

void row_reader_close(struct row_reader *reader)
{
	if (reader->fd >= 0)
		file_close(reader->fd);
	buf_free(&reader->scratch);
}

bool row_reader_read_text(struct row_reader *reader, struct error *error)
{
	bool had_ended = reader->has_ended;

	reader->has_ended = true;
	return had_ended || file_read_open(reader->file, reader->fd, reader->name, error);
}

/* Where the line first shows the syntax of a config: a comment, a bracket, a key or an item. */
static size_t find_config_syntax(struct str line)
{
	if (char_in(str_at(line, 0), "#{[\"'%") || str_starts(line, STR("//")) ||
	    str_starts(line, STR("/*")) || str_starts(line, STR("---")) ||
	    (char_in(str_at(line, 0), "-?") && char_in(str_at(line, 1), " \t")))
		return 0;
	for (size_t at = 0; at < line.len; at++)
		if (line.ptr[at] == '=' ||
		    (line.ptr[at] == ':' &&
		     (at + 1 == line.len || char_in(line.ptr[at + 1], " \t"))))
			return at;
	return line.len;
}

/* Whether a document, a line and a path follow the first word, as in "f.yaml 0 3:kQzPw /a". */
static bool has_row_fields(struct str line, char separator)
{
	struct str file = str_cut(&line, separator);
	struct str doc = str_cut(&line, separator);
	struct str place = str_cut(&line, separator);
	uint32_t number;

	return file.len && !char_in(file.ptr[0], "#{[") && !str_has(file, ' ') &&
	       !char_in(file.ptr[file.len - 1], ":=") && !str_is(file, "//") &&
	       str_to_u32(doc, &number) && str_to_u32(str_cut(&place, ':'), &number) &&
	       char_in(str_at(line, 0), "/.");
}

/*
 * A row that has lost or gained fields, or whose tabs awk has turned into spaces, is valid YAML: a
 * string, or even a mapping if its value holds ": ". Taking it for that would hide the mistake.
 */
static bool is_damaged_row(struct str line)
{
	struct str start = {line.ptr, find_config_syntax(line)};
	bool has_syntax = start.len < line.len;
	size_t tabs = str_count(str_trim(start), '\t');

	return has_row_fields(line, '\t') || has_row_fields(line, ' ') ||
	       has_row_fields(line, ',') || tabs > 1 ||
	       (tabs && (!has_syntax || line.ptr[0] == '/'));
}

/* A comment or a value with five tabs in it may parse as a row, but hardly with a stamp. */
static bool is_config_line(const struct row *row)
{
	struct str file = row->file;
	size_t syntax = find_config_syntax(file);

	return !row->stamp && row->type != TYPE_ERROR && syntax < file.len &&
	       (str_has(file, ' ') || str_ends(file, STR(":")));
}

enum first_line row_reader_first_line(struct row_reader *reader)
{
	struct str text = first_text(reader);
	struct str line = str_cut(&text, '\n');
	struct error error = {0};
	struct row row;

	line.len -= str_ends(line, STR("\r"));
	if (line.len == 0)
		return FIRST_LINE_NONE;
	if (row_parse(&row, line, &reader->scratch, &error))
		return is_config_line(&row) ? FIRST_LINE_OTHER : FIRST_LINE_ROW;
	error_free(&error);
	line = str_trim(line);
	if (str_is(line, ROW_HEADER))
		return FIRST_LINE_ROW;
	return is_damaged_row(line) ? FIRST_LINE_DAMAGED_ROW : FIRST_LINE_OTHER;
}

/* Returns the end of the next line: its newline, or else the end of the input. NULL on failure. */
static const char *read_line(struct row_reader *reader, struct error *error)
{
	struct buf *bytes = &reader->file->text;

	for (;;) {
		const char *newline =
			memchr(bytes->ptr + reader->searched, '\n', bytes->len - reader->searched);

		if (newline || reader->has_ended)
			return newline ? newline : bytes->ptr + bytes->len;
		reader->searched = bytes->len -= reader->used;
		if (reader->used)
			memmove(bytes->ptr, bytes->ptr + reader->used, bytes->len);
		reader->used = 0;
		if (!read_more(reader, error))
			return NULL;
	}
}

/* A person may leave the last newline out of rows that were typed, and those have no stamps. */
static bool check_unfinished_row(const struct row_reader *reader, struct str line, bool is_stamped,
				 struct error *error)
{
	/* A line without a tab is blank or no row at all, and the usual message says more. */
	if (!str_has(line, '\t') || (S_ISREG(reader->file->status.st_mode) && !is_stamped))
		return true;
	return FAIL(error, reader->name, reader->line, "the last row has no newline: %s",
		    S_ISREG(reader->file->status.st_mode)
			    ? "the file may have been cut short; if the row is whole, add one"
			    : "the program that wrote it may have died");
}

static void receive_error_row(struct row_reader *reader, const struct row *row)
{
	/* The message was printed at its source, but rows may have been stored since. */
	if (!diag_pass_on(row) && !reader->saw_error_row)
		diag_note(str_is(reader->name, "-") ? STR_NONE : reader->name, reader->line,
			  "an error row: an earlier stage failed");
	reader->saw_error_row = true;
	diag_raise(STATUS_TROUBLE);
}

/* Returns whether the line is a row for the caller. */
static bool parse_line(struct row_reader *reader, struct str line, bool is_finished,
		       struct row *row, struct error *error)
{
	bool is_row;

	reader->line++;
	line.len -= str_ends(line, STR("\r"));
	/* BOMs and headers are looked for on every line, because row files get concatenated. */
	line = utf8_skip_bom(line);
	is_row = row_parse(row, line, &reader->scratch, error);
	if (!is_finished && !check_unfinished_row(reader, line, is_row && row->stamp, error))
		return false;
	if (is_row) {
		reader->rows++;
		if (row->type == TYPE_ERROR)
			receive_error_row(reader, row);
		return row->type != TYPE_ERROR;
	}
	buf_set(&error->file, reader->name);
	error->line = reader->line;
	line = str_trim(line);
	if (line.len == 0 || str_is(line, ROW_HEADER))
		error_free(error);
	return false;
}

bool row_reader_next(struct row_reader *reader, struct row *row, struct error *error)
{
	const struct buf *bytes = &reader->file->text;
	const char *end;

	while (!error_is_set(error) && (end = read_line(reader, error)) &&
	       reader->used < bytes->len) {
		struct str line = str_between(bytes->ptr + reader->used, end);
		bool is_finished = end < bytes->ptr + bytes->len;

		reader->searched = reader->used += line.len + is_finished;
		if (parse_line(reader, line, is_finished, row, error))
			return true;
	}
	return false;
}

bool row_files_next(struct row_files *files, struct row *row)
{
	arg_list operands = files->operands;
	struct error error = {0};

	while (!files->is_open || !row_reader_next(&files->reader, row, &error)) {
		if (error_is_set(&error))
			diag_report(&error);
		if (files->is_open)
			row_reader_close(&files->reader);
		files->is_open = files->opened < (operands.count ? operands.count : 1);
		if (!files->is_open) {
			buf_free(&files->file.text);
			return false;
		}
		row_reader_open(&files->reader, &files->file,
				operands.count ? operands.at[files->opened] : "-", &error);
		files->opened++;
	}
	return true;
}
