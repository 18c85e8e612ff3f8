/* An architecture's descriptions: an entry for each described metric, in sections. */
#ifndef CONFTSV_METRICS_RESOLVE_H
#define CONFTSV_METRICS_RESOLVE_H

#include "metrics/entry.h"
#include "metrics/validate.h"

struct resolved_entry {
	struct str name; /* first, for struct table */
	const struct described_metric *metric;
	struct entry_fields fields;
	struct resolved_entry *next;
};

struct resolved_section {
	struct str name;
	struct table by_name;
	struct resolved_entry *first, *last;
	struct resolved_section *next;
};

/* The caller sets the sources and the arena; the rest starts as zero. */
struct resolution {
	struct entry_sources sources;
	struct arena *arena;
	struct table by_name;
	struct resolved_section *first, *last; /* in order of first appearance */
};

/* Validates the RST that is taken, apart from plain text. The result points into the list. */
void resolve_all(struct resolution *resolution, const described_list *metrics,
		 struct description_validator *validator);

/*
 * For a run whose docs file is missing, as after a slip in its name: fails if an rst in the
 * previous file would give way to plain text, or to nothing.
 */
bool resolve_check_no_rst_is_lost(const struct resolution *resolution,
				  const described_list *metrics, struct error *error);

/* As catalogs without a name: the whole result, and the panels' own rst and units for the docs. */
struct tree resolve_to_catalog(const struct resolution *resolution);
struct tree resolve_to_docs(const struct resolution *resolution);

/* The rst and unit of each entry of an architecture's catalog. Validates the RST that was edited.
 */
struct tree resolve_docs_of(const struct tree *catalog, struct arena *arena,
			    struct description_validator *validator);

#endif
