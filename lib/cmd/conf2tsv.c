#include "cmd/conf2tsv.h"

#include "cli/stdout.h"
#include "model/flatten.h"

static bool wants_header, wants_comments, is_strict;

const struct option_spec conf2tsv_options[] = {
	{0, "comments", NULL, "write the comments that end entries' lines as rows too",
	 .flag = &wants_comments},
	{0, "header", NULL, "start with a row of field names", .flag = &wants_header},
	{0, "strict", NULL, "exit 1 if no file gives rows", .flag = &is_strict},
	{0},
};

static void add_row(void *context, const struct row *row)
{
	struct turn *turn = context;

	row_format(&turn->text, row);
	turn_commit(turn);
}

static void write_rows(void *context, void *state, const struct config *config, struct turn *turn)
{
	(void)context;
	(void)state;
	flatten_documents(
		&(struct flattening){config->source, config->name, add_row, turn, wants_comments},
		config->first_doc, config->end_doc);
}

int conf2tsv_run(const struct format *format, arg_list operands)
{
	struct file_job job = {format, wants_comments, PACE_BY_PARTS, .handle = write_rows};

	if (wants_header)
		stdout_write(STR(ROW_HEADER "\n"));
	if (files_run(&job, operands) == 0 && is_strict)
		diag_raise(STATUS_FINDINGS);
	return diag_finish();
}
