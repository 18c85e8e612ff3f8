/* The keywords that judge a value without applying another schema. */
#ifndef CONFTSV_SCHEMA_ASSERTIONS_H
#define CONFTSV_SCHEMA_ASSERTIONS_H

#include "schema/evaluation.h"

/* False for a wrong kind, or a value that is no option: other faults would then only distract. */
bool assertions_check(struct evaluation *eval);

/* For `contains`, whose matches only the caller can count. Placeholders are `possible` ones. */
void assertions_check_matches(struct evaluation *eval, size_t certain, size_t possible);

/* A schema that a value passes and should not. */
struct unwanted_pass {
	const struct schema *schema;
	/* The value or item below the one key that it requires, if that is what makes it pass. */
	const struct node *cause;
};

/* For a value that passes two branches of `oneOf`, or the schema under `not`. */
void assertions_fail_ambiguous(struct evaluation *eval, struct unwanted_pass first,
			       struct unwanted_pass second);
void assertions_fail_opposite(struct evaluation *eval, struct unwanted_pass opposite);

/* For a value that passes no branch, without saying why. */
void assertions_fail_branches(struct evaluation *eval, struct schema_list branches);

#endif
