/* Finding config files, parsing them side by side, and running a job on each. */
#ifndef CONFTSV_CLI_INPUT_FILES_H
#define CONFTSV_CLI_INPUT_FILES_H

#include "cli/job.h"
#include "cli/options.h"

/* The options that choose files, for a program's shared_options. */
extern const struct option_spec files_options[];

/* Whether an operand is a directory or has a config file's suffix, and so holds no rows. */
bool files_is_config(const char *operand);

/* Whether files are named, by operands or by options, and none of them holds rows. */
bool files_are_all_configs(arg_list operands);

/*
 * Reads standard input if nothing else is named. A file that cannot be read or parsed is reported,
 * and the others are still handled. Returns how many were chosen; if none, a note says why.
 */
size_t files_run(const struct file_job *job, arg_list operands);

#endif
