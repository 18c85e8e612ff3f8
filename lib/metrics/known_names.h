/* The names that equations may use: from files of known names, and from counter definitions. */
#ifndef CONFTSV_METRICS_KNOWN_NAMES_H
#define CONFTSV_METRICS_KNOWN_NAMES_H

#include "base/error.h"
#include "base/hash_table.h"
#include "base/mem.h"
#include "metrics/finding.h"
#include "model/tree.h"

/* The list keeps the files' order, so that hints do not depend on hashing. */
struct name_set {
	struct table by_name;
	arg_list names, globs;
};

/* The lists of data/names.yaml, which describes them. */
enum name_kind {
	NAMES_VARIABLES,
	NAMES_DISPATCH_COLUMNS,
	NAMES_TEXT_COLUMNS,
	NAMES_FUNCTIONS,
	NAMES_EMPIRICAL_PEAKS,
	NAMES_TIMESTAMPS,
	NAMES_CLOCKS_AND_BANDWIDTHS,
	NAMES_RATE_UNITS,
	NAMES_BYTE_UNITS,
	NAMES_REQUEST_COUNTERS,
	NAMES_BYTE_COUNTERS,
	NAMES_LEVEL_COUNTERS,
	NAMES_PANELS_WITH_EXTRA_UNIT,
	NAME_KIND_COUNT
};

/* All zero is empty. Once it is loaded, threads may share it. */
struct known_names {
	struct arena arena;
	struct name_set lists[NAME_KIND_COUNT];
	struct table blocks, variable_counters;
	struct name_set counters, architectures; /* from the counter definitions */
	bool knows_counters;
};

/* Adds the names of a file such as data/names.yaml. */
bool known_names_load(struct known_names *known_names, const char *file, struct error *error);

/* Adds those of a file such as rocprofiler-sdk's counter_defs.yaml. */
bool known_names_load_counters(struct known_names *known_names, const char *file,
			       struct error *error);

/* A leading $ does not count. */
bool known_names_has(const struct known_names *known_names, enum name_kind kind, struct str name);

/* Whether a name in an equation is neither a $variable nor a dispatch column. */
bool known_names_is_counter(const struct known_names *known_names, struct str name);

/* Whether the counter definitions have the architecture, or a member of the family. */
bool known_names_has_architecture(const struct known_names *known_names, struct str architecture);

/* The hardware block that collects the counter. */
struct str known_names_block(const struct known_names *known_names, struct str counter);

/* The list of the counters that a $variable is computed from, or NULL. */
const struct node *known_names_counters_of(const struct known_names *known_names,
					   struct str variable);

/* These report the name if it is unknown. The second needs counter definitions. */
void known_names_check_variable(const struct known_names *known_names, struct str name,
				struct findings *findings, uint32_t line);
void known_names_check_counter(const struct known_names *known_names, struct str architecture,
			       struct str name, struct findings *findings, uint32_t line);

void known_names_free(struct known_names *known_names);

#endif
