#include "cmd/write.h"

static struct write_options chosen;

static const struct option_spec options[] = {
	{0, "json", NULL, "write JSON, one document a line", .flag = &chosen.json},
	{'o', "output", "FILE", "replace FILE, unless it would not change", .text = &chosen.output},
	{0, "comment", "TEXT", "start with this comment", .text = &chosen.comment},
	{0},
};

static const struct program program = {
	.name = "tsv2yaml",
	.usage = "[OPTION]... [ROWS]...",
	.summary = "Build new YAML or JSON documents from rows in any order.",
	.example = "toml2tsv settings.toml | tsv2yaml -o settings.yaml",
	.options = options,
};

int main(int argc, char **argv)
{
	arg_list operands = options_parse(&program, argc, argv);

	if (chosen.json && chosen.comment)
		options_refuse("JSON has no comments");
	if (chosen.output && str_ends(str_from(chosen.output), STR(".toml")))
		options_refuse("%s would be YAML, not TOML", chosen.output);
	write_documents(&chosen, operands);
	return diag_finish();
}
