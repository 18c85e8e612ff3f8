/* A spec's parameters as text for a person. */
#ifndef CONFTSV_SPEC_DESCRIBE_H
#define CONFTSV_SPEC_DESCRIBE_H

#include "spec/param.h"

/* Adds the names of a parameter's types, or of its items' types, joined by commas. */
void describe_kinds(struct buf *out, unsigned kinds);

/* Adds a table with a heading. */
void describe_params(struct buf *out, const struct param *const *params, size_t count);

#endif
