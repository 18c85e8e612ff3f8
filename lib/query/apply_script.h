/* Making a script's edits in one document of a draft. */
#ifndef CONFTSV_QUERY_APPLY_SCRIPT_H
#define CONFTSV_QUERY_APPLY_SCRIPT_H

#include "edit/draft.h"
#include "query/edit_script.h"

/*
 * `matched` has a flag for each edit, which is set if the edit matches here. Fails if an edit does
 * not fit what it matches, or if two contradict each other.
 */
bool script_apply(const struct edit_script *script, struct draft *draft, struct node *root,
		  bool *matched);

#endif
