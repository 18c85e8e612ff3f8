#include "cmd/output.h"
#include "cmd/reader.h"

static const struct program program = {
	.name = "toml2tsv",
	.usage = READER_USAGE,
	.summary = "Write TOML files as rows: file, doc, line, path, type, value.\n"
		   "Directories are searched for *.toml.",
	.example = "toml2tsv pyproject.toml | tsvget --values /project/version",
	.options = reader_options,
	.shared_options = files_options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	return reader_run(&toml_format, options_parse(&program, argc, argv));
}
