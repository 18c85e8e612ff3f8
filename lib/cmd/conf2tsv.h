/* Files to rows: what conf2tsv and the readers of one format share. */
#ifndef CONFTSV_CMD_CONF2TSV_H
#define CONFTSV_CMD_CONF2TSV_H

#include "cli/input.h"

#define CONF2TSV_USAGE "[OPTION]... [FILE|DIR|-]..."

/* A reader's own options. Its shared_options are input_options. */
extern const struct option_spec conf2tsv_options[];

/* Call after options_parse. `format` is as in struct input. Returns the exit status. */
int conf2tsv_run(const struct format *format, arg_list operands);

#endif
