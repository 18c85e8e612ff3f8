/* A spec's parameters as a table for a person. */
#ifndef CONFTSV_SPEC_DESCRIBE_H
#define CONFTSV_SPEC_DESCRIBE_H

#include "spec/param.h"

void describe_params(struct param *const *params, size_t count);

#endif
