/* tsvedit --in: a script's edits, made in the files themselves. */
#ifndef CONFTSV_CMD_REVISE_FILES_H
#define CONFTSV_CMD_REVISE_FILES_H

#include "cli/commit.h"
#include "cmd/misses.h"

/* Runs the script that `misses` is for. Unless `optional`, an edit without a match stops all. */
void revise_files(const struct patch_options *options, bool optional, struct misses *misses,
		  arg_list files);

#endif
