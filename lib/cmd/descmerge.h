/* descmerge: each metric's rst and unit, from its panel, the docs and the previous result. */
#ifndef CONFTSV_CMD_DESCMERGE_H
#define CONFTSV_CMD_DESCMERGE_H

#include "cmd/descmerge_inputs.h"

/* Reports its own trouble and findings. */
void descmerge_run(const struct merging_options *options, arg_list operands);

#endif
