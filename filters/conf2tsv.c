#include "cmd/output.h"
#include "cmd/reader.h"

static const struct program program = {
	.name = "conf2tsv",
	.usage = READER_USAGE,
	.summary = "Write YAML, TOML and JSON files as rows: file, doc, line, path, type, value.\n"
		   "A file's suffix says its format, and without a known one its text does.",
	.example = "conf2tsv configs/ | grep timeout",
	.options = reader_options,
	.shared_options = files_options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	return reader_run(NULL, options_parse(&program, argc, argv));
}
