/* From the faults that validation has noted to problems in words. */
#ifndef CONFTSV_SCHEMA_ERROR_MESSAGES_H
#define CONFTSV_SCHEMA_ERROR_MESSAGES_H

#include "schema/problems.h"
#include "schema/registry.h"
#include "schema/result.h"

void error_messages_add(struct problems *problems, struct note *faults, struct registry *registry);

#endif
