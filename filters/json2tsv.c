#include "cli/row_output.h"
#include "cmd/conf2tsv.h"

static const struct program program = {
	.name = "json2tsv",
	.usage = CONF2TSV_USAGE,
	.summary = "Write JSON files as rows: file, doc, line, path, type, value.\n"
		   "Directories are searched for *.json, *.jsonc, *.jsonl and *.ndjson.",
	.example = "json2tsv package.json | tsvget --values /version",
	.options = conf2tsv_options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	return conf2tsv_run(&json_format, options_parse(&program, argc, argv));
}
