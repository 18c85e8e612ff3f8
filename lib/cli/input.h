/*
 * How every program gets its input. An operand is a file, a directory, a pipe or "-", and holds a
 * config or rows: a known suffix says which, and otherwise the first line does. A program names
 * its handlers, and each input goes to the first one that it has:
 *
 *     a config    `config`, `config_in_order`, `document`, `row`
 *     rows        `document`, `row`; with neither, rows are refused
 *
 * Trouble is reported here, and shows in diag_status. The other inputs are still read. An error
 * row never reaches a handler: a program that writes rows passes it on.
 */
#ifndef CONFTSV_CLI_INPUT_H
#define CONFTSV_CLI_INPUT_H

#include "base/file.h"
#include "cli/input_options.h"
#include "cli/task_output.h"
#include "model/tree.h"

/* A config that has been parsed. All of it lasts until the handler returns. */
struct config {
	struct str name; /* NUL-terminated; "-" for standard input */
	const struct file *file;
	const struct format *format;
	const struct source *source;
	uint32_t first_doc, end_doc;   /* the documents to handle: all, unless `splits_streams` */
	uint32_t first_item, end_item; /* of a part of that one document; else both are 0 */
	bool is_stream; /* standard input, a pipe or a device: no file to write back to */
};

struct input {
	void *context;

	/*
	 * Called on several threads at once. `state` is the thread's own: `state_size` bytes,
	 * zeroed at first, and given to `release` at the end. The files are numbered in
	 * output->task.
	 */
	void (*config)(void *context, void *state, const struct config *config,
		       struct task_output *output);
	size_t state_size;
	void (*release)(void *context, void *state);
	bool splits_streams;   /* `config` may get a long stream in parts, on several threads */
	bool splits_documents; /* and a large document too, for flatten_range */

	/*
	 * These three are called one at a time and in order, and may print and report. The tree
	 * lives in the arena until the call returns. `config` is NULL if the tree was built from
	 * rows. Beside `document`, `row` gets only the rows that are not data.
	 */
	void (*config_in_order)(void *context, const struct config *config);
	void (*document)(void *context, struct tree *tree, struct arena *arena,
			 const struct config *config);
	row_handler *row;

	/* All of the rest is optional. */
	bool expects_config; /* an empty pipe is then an error, as it is without a handler for rows
			      */
	const struct format *format; /* of a program for one format, such as yaml2tsv */
	bool wants_spans;            /* in a config's source: for comments, and for editing */
	bool wants_comments;  /* `row` gets a config's comments and blank lines too; it needs spans
			       */
	bool ignores_options; /* for a file that an option names: input_options are not about it */
	bool writes_text;     /* given a config, it writes no rows, and so no error rows either */
	struct arena *keep;   /* the trees are built here, and so outlast the call */
	/* False for a file found in a directory that need not even be parsed. On any thread. */
	bool (*may_matter)(void *context, struct str name, const struct file *file);
	/* Called after `row` has had a config's rows, for what else its source holds. */
	void (*after_rows)(void *context, const struct config *config);
	/* Called last, with the dot-directories that were not searched. */
	void (*finish)(void *context, arg_list hidden_directories);
};

/*
 * Reads the operands, as input_options select them, or else standard input. Returns the number of
 * configs and rows that came in. If a search found no file, a note says why.
 */
size_t input_read(const struct input *input, arg_list operands);

/* The same for one operand of several that each have a role. It refuses --files-from. */
size_t input_read_operand(const struct input *input, const char *operand);

/* For a program that gives up before it reads: whether standard input, now used up, is a config. */
bool input_stdin_holds_config(void);

/* For programs to which an empty input must mean that the producer died: reports trouble. */
void input_require_some(size_t count);

#endif
