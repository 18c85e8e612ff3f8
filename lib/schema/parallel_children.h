/* The verdict on the children of a large collection in an outline, found on several threads. */
#ifndef CONFTSV_SCHEMA_PARALLEL_CHILDREN_H
#define CONFTSV_SCHEMA_PARALLEL_CHILDREN_H

#include "schema/evaluation.h"

enum { CHILDREN_PER_TASK = 512 };

typedef void child_applier(struct evaluation *eval, const struct node *child);

/*
 * Calls `each` for `first` and its later siblings, with copies of the evaluation, and adds their
 * verdicts to it. Trouble sets the run's error, but without its cause.
 */
void parallel_children_apply(struct evaluation *eval, const struct node *first,
			     child_applier *each);

#endif
