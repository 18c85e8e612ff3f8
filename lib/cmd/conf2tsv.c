#include "cmd/conf2tsv.h"

#include "cli/row_output.h"
#include "cli/stdout.h"
#include "model/flatten.h"

static bool wants_header, wants_comments, is_strict;

const struct option_spec conf2tsv_options[] = {
	{0, "comments", NULL, "write comments as rows too", .flag = &wants_comments},
	{0, "header", NULL, "start with a row of field names", .flag = &wants_header},
	{0, "strict", NULL, "exit 1 if no file gives rows", .flag = &is_strict},
	{0},
};

static void add_row(void *context, const struct row *row)
{
	struct task_output *output = context;

	row_format(&output->text, row);
	task_output_commit(output);
}

static void write_rows(void *context, void *cursor, const struct config *config,
		       struct task_output *output)
{
	struct flattening flattening = {config->source, config->name, add_row, output,
					wants_comments};

	(void)context;
	if (config->end_item)
		flatten_range(&flattening, config->first_doc, config->first_item, config->end_item,
			      cursor);
	else
		flatten_documents(&flattening, config->first_doc, config->end_doc);
}

int conf2tsv_run(const struct format *format, arg_list operands)
{
	struct input input = {
		.config = write_rows,
		.state_size = sizeof(struct flatten_cursor),
		.splits_streams = true,
		.splits_documents = !wants_comments,
		.row = row_write_handler,
		.expects_config = true,
		.format = format,
		.wants_spans = wants_comments,
	};

	if (wants_header)
		stdout_write(STR(ROW_HEADER "\n"));
	if (input_read(&input, operands) == 0 && is_strict)
		diag_raise(STATUS_FINDINGS);
	return diag_finish();
}
