/* Handling the documents of one long stream on several threads, with the output in order. */
#ifndef CONFTSV_CLI_PARTS_H
#define CONFTSV_CLI_PARTS_H

#include "cli/job.h"

bool parts_are_worthwhile(const struct source *source);

/* Calls the job's handler for each run of documents. The output takes the place of the turn's. */
void parts_handle(const struct file_job *job, const struct config *config, struct turn *turn);

#endif
