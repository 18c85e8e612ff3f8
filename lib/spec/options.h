/* A parameter's value against its list of options. */
#ifndef CONFTSV_SPEC_OPTIONS_H
#define CONFTSV_SPEC_OPTIONS_H

#include "spec/param.h"

/*
 * As param_read, and then the value must be one of the options, if there are any. A typed value
 * becomes the option as the spec has it.
 */
const struct node *param_check(const struct param *param, struct node *value, enum reading reading,
			       struct arena *arena, struct buf *problem);

/* Adds the options, for a person. */
void param_add_options(struct buf *out, const struct param *param);

#endif
