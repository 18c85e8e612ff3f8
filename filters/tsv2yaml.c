#include "cmd/tsv2yaml.h"
#include "cli/input_options.h"

static struct tsv2yaml_options chosen;

static const struct option_spec options[] = {
	{0, "json", NULL, "write JSON, one document a line", .flag = &chosen.json},
	{0, "indent", "N", "spread JSON over lines, N spaces a level", .text = &chosen.indent},
	{0, "toml", NULL, "write TOML", .flag = &chosen.toml},
	{0, "yaml", "VERSION", "read bare values as 1.1, 1.2 or kubernetes does",
	 .text = &chosen.version},
	{'o', "output", "FILE", "write FILE, in the format of its suffix", .text = &chosen.output},
	{0, "comment", "TEXT", "start with this comment", .text = &chosen.comment},
	{0},
};

static const struct program program = {
	.name = "tsv2yaml",
	.usage = "[OPTION]... [ROWS|CONFIG]...",
	.summary = "Build new YAML, JSON or TOML documents from rows in any order,\n"
		   "or from config files.",
	.example = "tsv2yaml -o settings.yaml settings.toml",
	.options = options,
	.shared_options = input_options,
};

int main(int argc, char **argv)
{
	tsv2yaml_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
