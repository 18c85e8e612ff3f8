#include "cmd/confmerge3.h"
#include "cli/input_options.h"
#include "cli/options.h"

static struct confmerge3_options chosen;

static const struct option_spec options[] = {
	{0, "stdout", NULL, "print the result, and leave OURS alone", .flag = &chosen.to_stdout},
	{0, "label", "NAME", "the file's real name, which tells its format", .text = &chosen.label},
	{0, "marker-size", "N", "the length of conflict markers (default 7)",
	 .text = &chosen.marker_size},
	{0, "key", "PATH", "pair items and documents by this field; repeatable",
	 .list = &chosen.keys},
	{0},
};

static const struct program program = {
	.name = "confmerge3",
	.usage = "[OPTION]... OURS BASE THEIRS",
	.summary = "Merge the changes from BASE to THEIRS into OURS, by meaning.\n"
		   "Exit with 0 if the merge is clean, 1 if it has conflicts, and 2 for trouble.",
	.example = "confmerge3 values.yaml old-defaults.yaml new-defaults.yaml",
	.options = options,
	.shared_options = input_format_option,
};

int main(int argc, char **argv)
{
	arg_list operands = options_parse(&program, argc, argv);
	size_t from_stdin = 0;

	if (operands.count != 3)
		options_refuse("give three files: OURS, BASE and THEIRS");
	for (size_t i = 0; i < operands.count; i++)
		from_stdin += strcmp(operands.at[i], "-") == 0;
	if (from_stdin > 1)
		options_refuse("only one of the three files can be standard input");
	confmerge3_run(operands.at, &chosen);
	return diag_finish();
}
