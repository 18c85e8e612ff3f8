#include "cmd/diff.h"
#include "cmd/options.h"
#include "cmd/output.h"

static bool human;

static const struct option_spec options[] = {
	{0, "human", NULL, "print a report with the old and new values", .flag = &human},
	{0},
};

static const struct program program = {
	.name = "tsvdiff",
	.usage = "[OPTION]... OLD NEW",
	.summary = "Compare two files of rows by meaning.\n"
		   "Write the rows with which tsvpatch turns OLD's files into NEW's data.",
	.example = "yaml2tsv v1/ > old.tsv; yaml2tsv v2/ | tsvdiff --human old.tsv -",
	.options = options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	arg_list operands = options_parse(&program, argc, argv);

	if (human)
		diag_set_relay(NULL);
	if (operands.count != 2)
		options_refuse("give two files of rows, OLD and NEW");
	if (strcmp(operands.at[0], "-") == 0 && strcmp(operands.at[1], "-") == 0)
		options_refuse("only one of OLD and NEW can be standard input");
	diff_run(operands.at[0], operands.at[1], human);
	return diag_finish();
}
