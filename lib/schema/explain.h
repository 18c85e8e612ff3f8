/* From the faults that validation has noted to problems in words. */
#ifndef CONFTSV_SCHEMA_EXPLAIN_H
#define CONFTSV_SCHEMA_EXPLAIN_H

#include "schema/outcome.h"
#include "schema/problems.h"

void explain_faults(struct problems *problems, struct note *faults, enum yaml_version version);

#endif
