/*
 * Merging an architecture's descriptions from its panels, its previous catalog and the docs, into
 * one entry for each described metric.
 */
#ifndef CONFTSV_METRICS_MERGE_DESCRIPTIONS_H
#define CONFTSV_METRICS_MERGE_DESCRIPTIONS_H

#include "metrics/description_catalog.h"
#include "metrics/description_check.h"

enum field_origin {
	FROM_PANEL, /* the description's own field */
	FROM_TABLE,
	FROM_PREVIOUS,
	FROM_EDIT, /* an rst in the previous file that was written by hand */
	FROM_DOCS,
	FROM_GENERAL,
	FROM_PLAIN,
};

struct entry_field {
	struct located_scalar value;
	enum field_origin origin;
};

struct entry_fields {
	struct entry_field plain, rst, unit;
};

/* Where a field can come from, besides the panel itself. */
struct entry_sources {
	const struct tree *docs, *previous;
	const struct tree *pending; /* changes to the docs that are not written yet, or NULL */
	bool is_kept_by_hand;       /* then the docs are not used */
};

struct merged_entry {
	struct str name; /* first, for struct table */
	const struct described_metric *metric;
	struct entry_fields fields;
	struct merged_entry *next;
};

struct merged_section {
	struct str name;
	struct table by_name;
	struct merged_entry *first, *last;
	struct merged_section *next;
};

/* The caller sets the sources and the arena; the rest starts as zero. */
struct merged_descriptions {
	struct entry_sources sources;
	struct arena *arena;
	struct table by_name;
	struct merged_section *first, *last; /* in order of first appearance */
};

/* Validates the RST that is taken, apart from plain text. The result points into the list. */
void merge_descriptions(struct merged_descriptions *merged, const described_list *metrics,
			struct description_validator *validator);

/*
 * For a run whose docs file is missing, as after a slip in its name: fails if an rst in the
 * previous file would give way to plain text, or to nothing.
 */
bool merged_check_no_rst_is_lost(const struct merged_descriptions *merged,
				 const described_list *metrics, struct error *error);

/* As catalogs without a name: the whole result, and the panels' own rst and units for the docs. */
struct tree merged_to_catalog(const struct merged_descriptions *merged);
struct tree merged_to_docs(const struct merged_descriptions *merged);

/* The rst and unit of each entry of an architecture's catalog. Edited RST is validated. */
struct tree catalog_to_docs(const struct tree *catalog, struct arena *arena,
			    struct description_validator *validator);

#endif
