#include "cmd/conf2tsv.h"
#include "cli/row_output.h"

static const struct program program = {
	.name = "conf2tsv",
	.usage = CONF2TSV_USAGE,
	.summary = "Write YAML, TOML and JSON files as rows: file, doc, line, path, type, value.\n"
		   "A file's suffix says its format, and without a known one its text does.",
	.example = "conf2tsv configs/ | grep timeout",
	.options = conf2tsv_options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	return conf2tsv_run(NULL, options_parse(&program, argc, argv));
}
