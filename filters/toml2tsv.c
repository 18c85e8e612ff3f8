#include "cli/row_output.h"
#include "cmd/conf2tsv.h"

static const struct program program = {
	.name = "toml2tsv",
	.usage = CONF2TSV_USAGE,
	.summary = "Write TOML files as rows: file, doc, line, path, type, value.\n"
		   "Directories are searched for *.toml.",
	.example = "toml2tsv pyproject.toml | tsvget --values /project/version",
	.options = conf2tsv_options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	return conf2tsv_run(&toml_format, options_parse(&program, argc, argv));
}
