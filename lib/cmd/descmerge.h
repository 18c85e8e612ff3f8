/* descmerge: each metric's rst and unit, from its panel, the docs and the previous result. */
#ifndef CONFTSV_CMD_DESCMERGE_H
#define CONFTSV_CMD_DESCMERGE_H

#include "base/mem.h"
#include "base/str.h"

struct descmerge_options {
	const char *docs, *pending, *previous, *sections;
	const char *per_arch_output, *latest_arch, *docs_output_dir;
	arg_list roles, archs;
	bool plain, replace, docs_patch, explain, validate, stale, drift;
};

/* Reports its own trouble and findings. */
void descmerge_run(const struct descmerge_options *options, arg_list operands);

#endif
