#include "cmd/tsvget.h"
#include "cli/input_options.h"
#include "cli/row_output.h"

static struct tsvget_options chosen;

static const struct option_spec options[] = {
	{0, "values", NULL, "print the decoded values, one a line", .flag = &chosen.values},
	{'0', "null", NULL, "print the values, each ended by NUL", .flag = &chosen.nul_separated},
	{'f', "field", "FIELD", "print a table with this column: a path in the match, or @key",
	 .list = &chosen.fields},
	{0, "header", NULL, "start the table with the names of its fields", .flag = &chosen.header},
	{0, "text", NULL, "print each match as the file has it, with its comments",
	 .flag = &chosen.text},
	{0, "json", NULL, "print each match as one line of JSON", .flag = &chosen.json},
	{0, "yaml", "VERSION", "for JSON, read bare values as 1.1, 1.2 or kubernetes does",
	 .text = &chosen.version},
	{0, "where", "TEST", "only in documents that pass the test", .list = &chosen.where},
	{'v', "invert", NULL, "select the other rows", .flag = &chosen.invert},
	{0, "in", NULL, "read the files and directories that follow, not standard input",
	 .flag = &chosen.in_files},
	{0},
};

static const struct program program = {
	.name = "tsvget",
	.usage = "[OPTION]... PATTERN... [--in FILE|DIR...]",
	.summary = "Select the rows that lie at or below matching paths, or print the matches.\n"
		   "In a PATTERN, * matches within one segment, ** any number of segments,\n"
		   "and a test such as [name=web] the children that pass it.",
	.example = "tsvget --values '/**/containers/[name=web]/image' --in k8s/",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	struct operands operands;

	operands_parse(&operands, &program, argc, argv, NULL);
	tsvget_run(&chosen, &operands);
	operands_free(&operands);
	return diag_finish();
}
