/* A report on one file, from the arguments that git gives to an external diff command. */
#ifndef CONFTSV_CMD_TSVDIFF_GIT_DRIVER_H
#define CONFTSV_CMD_TSVDIFF_GIT_DRIVER_H

#include "diff/criteria.h"

/*
 * Prints the report. Differences and text that does not parse leave the status alone, since git
 * gives up at any but 0. Arguments that git would not give end the program.
 */
void tsvdiff_git_driver_run(arg_list arguments, struct criteria *criteria);

#endif
