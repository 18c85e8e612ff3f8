/* Files to rows: what conf2tsv and the readers of one format share. */
#ifndef CONFTSV_CMD_READER_H
#define CONFTSV_CMD_READER_H

#include "cmd/files.h"

#define READER_USAGE "[OPTION]... [FILE|DIR|-]..."

/* A reader's own options. Its shared_options are files_options. */
extern const struct option_spec reader_options[];

/* Call after options_parse. `format` is as in struct file_job. Returns the exit status. */
int reader_run(const struct format *format, arg_list operands);

#endif
