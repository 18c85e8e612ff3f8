#include "cmd/output.h"
#include "cmd/reader.h"

static const struct program program = {
	.name = "json2tsv",
	.usage = READER_USAGE,
	.summary = "Write JSON files as rows: file, doc, line, path, type, value.\n"
		   "Directories are searched for *.json, *.jsonc, *.jsonl and *.ndjson.",
	.example = "json2tsv package.json | tsvget --values /version",
	.options = reader_options,
	.shared_options = files_options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	return reader_run(&json_format, options_parse(&program, argc, argv));
}
