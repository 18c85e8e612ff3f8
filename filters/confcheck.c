#include "cmd/output.h"
#include "spec/conform.h"

static struct conform_options chosen;

static const struct option_spec options[] = {
	{0, "allow-unknown", NULL, "pass keys that the spec does not name",
	 .flag = &chosen.allow_unknown},
	{'q', "quiet", NULL, "write no rows", .flag = &chosen.quiet},
	{0},
};

static const struct program program = {
	.name = "confcheck",
	.usage = "[OPTION]... SPEC [ROWS]...",
	.summary = "Check each document against a spec, and write it with its defaults filled in.",
	.example = "toml2tsv build.toml | confcheck spec.yaml | tsv2yaml --json",
	.options = options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	arg_list operands = options_parse(&program, argc, argv);

	if (operands.count == 0)
		options_refuse("give a SPEC");
	conform_run(&chosen, operands.at[0],
		    (arg_list){.at = operands.at + 1, .count = operands.count - 1});
	return diag_finish();
}
