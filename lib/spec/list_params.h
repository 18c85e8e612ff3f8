/* A spec's parameters as text for a person. */
#ifndef CONFTSV_SPEC_LIST_PARAMS_H
#define CONFTSV_SPEC_LIST_PARAMS_H

#include "spec/param.h"

/* Adds the names of a parameter's types, or of its items' types, joined by commas. */
void list_param_types(struct buf *out, unsigned kinds);

/* Adds a table with a heading. */
void list_params(struct buf *out, const struct param *const *params, size_t count);

#endif
