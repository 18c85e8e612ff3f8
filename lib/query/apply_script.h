/* Making a script's edits in one document of a draft. */
#ifndef CONFTSV_QUERY_APPLY_SCRIPT_H
#define CONFTSV_QUERY_APPLY_SCRIPT_H

#include "edit/draft.h"
#include "query/edit_script.h"

/*
 * The tree's root is one of the draft's. Adds to `outcomes`, which has one for each edit. Fails if
 * an edit does not fit what it matches, or if two contradict each other.
 */
bool script_apply(const struct edit_script *script, struct draft *draft, const struct tree *tree,
		  struct edit_outcome *outcomes);

/* Makes the edits that move whole documents of a file. Call it before script_apply. */
bool script_move_documents(const struct edit_script *script, struct draft *draft,
			   struct edit_outcome *outcomes);

#endif
