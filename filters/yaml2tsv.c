#include "cli/row_output.h"
#include "cmd/conf2tsv.h"

static const struct program program = {
	.name = "yaml2tsv",
	.usage = CONF2TSV_USAGE,
	.summary = "Write YAML files as rows: file, doc, line, path, type, value.\n"
		   "Directories are searched for *.yaml and *.yml.",
	.example = "yaml2tsv configs/ | grep timeout",
	.options = conf2tsv_options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	return conf2tsv_run(&yaml_format, options_parse(&program, argc, argv));
}
