/* Differences as a report for a person. */
#ifndef CONFTSV_DIFF_HUMAN_H
#define CONFTSV_DIFF_HUMAN_H

#include "diff/compare.h"
#include "model/sink.h"

struct human_file {
	struct str old_name, new_name;
	bool has_documents; /* more than one, so that their numbers matter */
	bool announced, colours;
};

/* A difference_handler. The sink's context is a struct human_file. */
void human_write_difference(struct row_sink *place, const struct node *old, const struct node *new);

void human_write_unpaired(struct str name, bool is_old);

#endif
