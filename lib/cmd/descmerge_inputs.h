/* What descmerge's modes share: the options, the side inputs, and reporting on descriptions. */
#ifndef CONFTSV_CMD_DESCMERGE_INPUTS_H
#define CONFTSV_CMD_DESCMERGE_INPUTS_H

#include "metrics/description_catalog.h"
#include "metrics/merge_descriptions.h"

struct merging_options {
	const char *docs, *pending, *previous, *sections;
	const char *per_arch_output, *latest_arch, *docs_output_dir;
	arg_list roles, archs;
	bool plain, replace, docs_patch, explain, validate, stale;
};

struct merging_run {
	const struct merging_options *options;
	bool writes_rows; /* findings then go to stderr, and otherwise to stdout */
	struct arena arena;
	struct tree sections, docs;
	struct tree pending; /* changes to the docs that are not written yet */
	struct description_validator validator;
	struct row_sink sink;
};

/* Loads the map of sections and the docs. Trouble with them ends the program. */
void merging_start(struct merging_run *merging, const struct merging_options *options);
void merging_free(struct merging_run *merging);

/* As catalog_load, but trouble ends the program. */
struct tree merging_load(struct merging_run *merging, const char *name);

/* Whether this previous file is kept by hand, or is new and will be. */
bool merging_is_by_hand(const struct merging_run *merging, const struct tree *previous);

/* Reports what is wrong with the descriptions. `previous` must outlast the result. */
struct merged_descriptions merging_resolve(struct merging_run *merging,
					   const described_list *metrics,
					   const struct tree *previous);

/* The panels' own rst and units, as a catalog for the docs. Reports invalid RST. */
struct tree merging_for_docs(struct merging_run *merging, const described_list *metrics);

#endif
