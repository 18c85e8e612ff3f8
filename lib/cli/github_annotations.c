#include "cli/github_annotations.h"

#include "base/filename.h"
#include "base/utf8.h"
#include "cli/stdout.h"
#include "row/row.h"

static void add_escaped(struct buf *out, struct str text, const char *special)
{
	for (size_t at = 0; at < text.len; at++)
		if (char_in(text.ptr[at], special))
			buf_printf(out, "%%%02X", (unsigned)text.ptr[at]);
		else
			buf_add_char(out, text.ptr[at]);
}

void annotation_write(struct str file, uint32_t line, struct str message)
{
	struct buf command = {0};
	struct buf name = {0};

	buf_add(&command, STR("::error"));
	if (file.len) {
		/* GitHub knows a file by its name in the repository, without "./". */
		filename_add_tidy(&name, file);
		buf_add(&command, STR(" file="));
		add_escaped(&command, buf_str(&name), "%\r\n:,");
	}
	if (file.len && line)
		buf_printf(&command, ",line=%u", line);
	buf_add(&command, STR("::"));
	add_escaped(&command, message, "%\r\n");
	utf8_add_printable(&stdout_buffer, buf_str(&command));
	stdout_write(STR("\n"));
	buf_free(&command);
	buf_free(&name);
}

static void annotate_row(const struct row *row)
{
	annotation_write(row->file, row->line, row->value);
}

const struct error_forwarding forward_as_annotations = {annotation_write, annotate_row,
							"::error::out of memory\n"};
