/* The options with which every program selects its files, and the search that they describe. */
#ifndef CONFTSV_CLI_INPUT_OPTIONS_H
#define CONFTSV_CLI_INPUT_OPTIONS_H

#include "base/directory_walk.h"
#include "cli/options.h"
#include "format/format.h"

/* For a program's shared_options: all of them, or --format alone. */
extern const struct option_spec input_options[], input_format_option[];

/* What --format names, or NULL. A bad name ends the program, and so does a bad --jobs. */
const struct format *input_format(void);
size_t input_threads(void);

/* Whether --files-from gives more operands. */
bool input_has_file_list(void);

/* Whether a word is a directory or has a config file's suffix, for hints about a command line. */
bool input_names_config(const char *word);

/* The rest is for cli/input.c, and for a program that must list all files before it reads one. */

enum file_use { FILE_USED, FILE_ONLY_PARSED, FILE_EXCLUDED, FILE_GENERATED, FILE_USE_COUNT };

typedef VEC(struct regex *) regex_list;

/* One thread at a time. */
struct file_search {
	struct walk walk;
	const struct format *given_format; /* by --format, or NULL */
	const struct format *format;       /* that one, or else the program's own, or NULL */
	bool skips_generated;
	regex_list include, exclude, rows_from, no_rows_from;
	struct buf directory, absolute;
};

/* `format` is the program's own, or NULL. A bad option ends the program. */
void file_search_start(struct file_search *search, arg_list operands, bool uses_options,
		       const struct format *format);
void file_search_free(struct file_search *search);

/* Whether the suffix makes the search take a file that it finds in a directory. */
bool file_search_wants(struct str name);

/* As walk_next, and says what the name makes of the file. */
enum walk_result file_search_next(struct file_search *search, struct buf *name, enum file_use *use,
				  struct error *error);

/* Whether --skip-generated leaves out a file with this text. */
bool file_search_skips_text(const struct file_search *search, struct str text);

/* Says in a note why no file was used, given how many had each use. */
void file_search_explain(const struct file_search *search, const size_t uses[FILE_USE_COUNT]);

#endif
