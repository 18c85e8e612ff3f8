#include "cmd/eqnorm.h"
#include "cli/input_options.h"
#include "cli/row_output.h"

static struct eqnorm_options chosen;

static const struct option_spec options[] = {
	{0, "under", "PATTERN", "look below these paths, not /Panel Config", .list = &chosen.under},
	{0, "key", "KEY", "this key holds equations too", .list = &chosen.keys},
	{0, "keep-order", NULL, "keep the parentheses in a * (b / c)", .flag = &chosen.keep_order},
	{0, "changed", NULL, "write only the rows that change", .flag = &chosen.changed},
	{0, "fix", NULL, "rewrite the equations in the files, in place", .flag = &chosen.fix},
	{0, "follow-aliases", NULL, "let aliases follow a fix to their anchor",
	 .flag = &chosen.follow_aliases},
	{0, "check", NULL, "list the equations that would change", .flag = &chosen.check},
	{0, "diff", NULL, "the same, with the old and the new text", .flag = &chosen.diff},
	{0, "lint", NULL, "list likely mistakes", .flag = &chosen.lint},
	{0, "function", "NAME", "a function that --lint should know", .list = &chosen.functions},
	{0, "names", NULL, "write a row for each name in each equation", .flag = &chosen.names},
	{'v', "verbose", NULL, "also name the files that are fine, or were fixed",
	 .flag = &chosen.verbose},
	{0, "count", NULL, "end a list with the number of findings", .flag = &chosen.count},
	{0, "allow-empty", NULL, "a list of no rows is no trouble", .flag = &chosen.allow_empty},
	{0, "if-no-files", "TEXT", "say this if no file is chosen", .text = &chosen.if_no_files},
	{0},
};

static const struct program program = {
	.name = "eqnorm",
	.usage = "[OPTION]... [ROWS|FILE|DIR]...",
	.summary = "Rewrite the equations among rows in their normal form, and pass the rest on.",
	.example = "eqnorm configs/ | tsvpatch",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	eqnorm_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
