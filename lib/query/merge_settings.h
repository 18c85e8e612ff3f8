/* Single values from the environment and the command line, laid over a document. */
#ifndef CONFTSV_QUERY_MERGE_SETTINGS_H
#define CONFTSV_QUERY_MERGE_SETTINGS_H

#include "query/deep_merge.h"

/*
 * Sets a value for each of the variables, NAME=VALUE, whose name has the prefix: with APP_,
 * APP_OPTIM__LR is /optim/lr. `result` has the overlay's copy. The prefix must not be empty, and
 * the list ends with NULL.
 */
bool overlay_environment(struct overlay *overlay, const struct tree *result, struct str prefix,
			 char *const *variables, struct error *error);

/* From PATTERN=VALUE. It fails if the pattern gives no place for the value. */
bool overlay_assignment(struct overlay *overlay, const struct tree *result, struct str assignment,
			struct error *error);

#endif
