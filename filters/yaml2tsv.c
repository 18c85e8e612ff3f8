#include "cmd/output.h"
#include "cmd/reader.h"

static const struct program program = {
	.name = "yaml2tsv",
	.usage = READER_USAGE,
	.summary = "Write YAML files as rows: file, doc, line, path, type, value.\n"
		   "Directories are searched for *.yaml and *.yml.",
	.example = "yaml2tsv configs/ | grep timeout",
	.options = reader_options,
	.shared_options = files_options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	return reader_run(&yaml_format, options_parse(&program, argc, argv));
}
