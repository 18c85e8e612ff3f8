/* Files to rows: the command line and the main loop that yaml2tsv and toml2tsv share. */
#ifndef CONFTSV_CMD_READER_H
#define CONFTSV_CMD_READER_H

#include "cmd/options.h"
#include "row/row.h"

struct format {
	const char *const *suffixes;
	/* Each thread has this much zeroed memory, which lasts from file to file. */
	size_t memory_size;
	/* Hands over every row, or fails before the first. Without a handler it only parses. */
	bool (*read)(void *memory, struct str name, struct str text, row_handler *handle,
		     void *context, struct error *error);
	void (*release)(void *memory);
};

extern const struct format yaml_format;

#define READER_USAGE "[OPTION]... [FILE|DIR|-]..."

extern const struct option_spec reader_options[];

/* Call after options_parse has filled in reader_options. Returns the exit status. */
int reader_run(const struct format *format, arg_list operands);

#endif
