/* The keywords that judge a value without applying another schema. */
#ifndef CONFTSV_SCHEMA_ASSERTIONS_H
#define CONFTSV_SCHEMA_ASSERTIONS_H

#include "schema/evaluation.h"

/* False for a wrong kind, or a value that is no option: other faults would then only distract. */
bool assertions_check(struct evaluation *eval);

/* For `contains`, whose matches only the caller can count. */
void assertions_check_matches(struct evaluation *eval, size_t matches);

/* For a value that passes two branches of `oneOf`, or the schema under `not`. */
void assertions_fail_ambiguous(struct evaluation *eval, const struct schema *first,
			       const struct schema *second);
void assertions_fail_opposite(struct evaluation *eval);

#endif
