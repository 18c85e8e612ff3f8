/* Single values from the environment and the command line, laid over documents. */
#ifndef CONFTSV_QUERY_MERGE_SETTINGS_H
#define CONFTSV_QUERY_MERGE_SETTINGS_H

#include "format/format.h"
#include "query/deep_merge.h"

struct merged_document {
	struct tree result;          /* has the overlay's copy */
	const struct format *format; /* of its file, or NULL */
	struct node *original;       /* NULL if a layer has added the document */
};

typedef VEC(struct merged_document) merged_documents;

/* Each value is set in every document that has a place for it. */
struct settings {
	struct overlay *overlay;
	const merged_documents *documents;
	struct error *error;
};

/*
 * Sets a value for each of the variables, NAME=VALUE, whose name has the prefix: with APP_,
 * APP_OPTIM__LR is /optim/lr. The prefix must not be empty, and the list ends with NULL.
 */
bool settings_from_environment(const struct settings *settings, struct str prefix,
			       char *const *variables);

/*
 * The option is set, set:str or set:yaml, and its argument is PATTERN=VALUE. It fails if the
 * pattern gives no place for the value.
 */
bool settings_assign(const struct settings *settings, struct str option, struct str argument);

#endif
