/* Making a script's edits in one document of a draft. */
#ifndef CONFTSV_QUERY_APPLY_SCRIPT_H
#define CONFTSV_QUERY_APPLY_SCRIPT_H

#include "edit/draft.h"
#include "query/edit_script.h"

/* What an edit has met in the documents so far. All zero is nothing. */
struct edit_outcome {
	bool has_matched;
	unsigned typings; /* for typed_value_check_typings */
};

/*
 * Adds to `outcomes`, which has one for each edit. Fails if an edit does not fit what it matches,
 * or if two contradict each other.
 */
bool script_apply(const struct edit_script *script, struct draft *draft, struct node *root,
		  struct edit_outcome *outcomes);

#endif
