/* The names that equations may use: from files of known names, and from counter definitions. */
#ifndef CONFTSV_METRICS_KNOWN_NAMES_H
#define CONFTSV_METRICS_KNOWN_NAMES_H

#include "base/error.h"
#include "base/hash_table.h"
#include "base/mem.h"
#include "metrics/finding.h"

/* The list keeps the files' order, so that hints do not depend on hashing. */
struct name_set {
	struct table by_name;
	arg_list names;
};

/* All zero is empty. Once it is loaded, threads may share it. */
struct known_names {
	struct arena arena;
	struct name_set variables, dispatch_columns, text_columns, functions;
	struct name_set counters;
	bool knows_counters;
};

/* Adds the names of a file such as data/names.yaml. */
bool known_names_load(struct known_names *known_names, const char *file, struct error *error);

/* Adds those of a file such as rocprofiler-sdk's counter_defs.yaml. */
bool known_names_load_counters(struct known_names *known_names, const char *file,
			       struct error *error);

bool vocabulary_is_text_column(const struct known_names *known_names, struct str key);

/* Reports an unknown $variable and, if counters were loaded, any other name that is unknown. */
void known_names_check(const struct known_names *known_names, struct str architecture,
		       struct str name, struct findings *findings, uint32_t line);

void known_names_free(struct known_names *known_names);

#endif
