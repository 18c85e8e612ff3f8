#include "cmd/tsvdiff.h"
#include "cli/input_options.h"
#include "cli/options.h"
#include "cli/row_output.h"

static struct tsvdiff_options chosen;

static const struct option_spec options[] = {
	{0, "ordered", NULL, "count the order of keys too", .flag = &chosen.ordered},
	{0, "comments", NULL, "compare and carry comments too", .flag = &chosen.comments},
	{0, "key", "PATH", "pair items and documents in any order by these fields, as in a,b/c",
	 .list = &chosen.keys},
	{0, "new-files", NULL, "also write the rows of files that only NEW has",
	 .flag = &chosen.new_files},
	{0, "human", NULL, "print a report with the old and new values", .flag = &chosen.human},
	{0, "label", "NAME", "call the files NAME in the report", .text = &chosen.label},
	{0, "git-driver", NULL, "report on a file for git diff, which gives the operands",
	 .flag = &chosen.git_driver},
	{0},
};

static const struct program program = {
	.name = "tsvdiff",
	.usage = "[OPTION]... OLD NEW",
	.summary = "Compare two configs, directories or files of rows by meaning.\n"
		   "Write the rows with which tsvpatch turns OLD's files into NEW's data.",
	.example = "tsvdiff --human v1/ v2/",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	arg_list operands = options_parse(&program, argc, argv);

	if (chosen.human || chosen.git_driver)
		diag_set_forwarding(NULL);
	if (chosen.git_driver) {
		if (chosen.label)
			options_refuse("--git-driver takes the names from git, and no --label");
		tsvdiff_run_for_git(operands, &chosen);
		return diag_finish();
	}
	if (operands.count != 2)
		options_refuse("give OLD and NEW: two configs, directories or files of rows");
	if (strcmp(operands.at[0], "-") == 0 && strcmp(operands.at[1], "-") == 0)
		options_refuse("only one of OLD and NEW can be standard input");
	if (chosen.label && !chosen.human)
		options_refuse("--label needs --human");
	tsvdiff_run(operands.at[0], operands.at[1], &chosen);
	return diag_finish();
}
