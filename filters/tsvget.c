#include "cmd/output.h"
#include "cmd/select.h"

static struct select_options chosen;

static const struct option_spec options[] = {
	{0, "values", NULL, "print the decoded values, one a line", .flag = &chosen.values},
	{'0', "null", NULL, "print the values, each ended by NUL", .flag = &chosen.nul_separated},
	{'v', "invert", NULL, "select the other rows", .flag = &chosen.invert},
	{0},
};

static const struct program program = {
	.name = "tsvget",
	.usage = "[OPTION]... PATTERN...",
	.summary = "Select the rows on standard input that lie at or below matching paths.\n"
		   "In a PATTERN, * matches within one segment and ** any number of segments.",
	.example = "yaml2tsv compose.yaml | tsvget --values '/services/*/image'",
	.options = options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	select_rows(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
