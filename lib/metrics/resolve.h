/* The precedence between the sources of a description. */
#ifndef CONFTSV_METRICS_RESOLVE_H
#define CONFTSV_METRICS_RESOLVE_H

#include "metrics/catalog.h"
#include "metrics/validate.h"

enum origin { FROM_PANEL, FROM_PREVIOUS, FROM_DOCS, FROM_GENERAL, FROM_PLAIN };

struct field {
	struct value value;
	enum origin origin;
};

/* One metric of the result. */
struct description {
	struct str name; /* first, for struct table */
	const struct metric *metric;
	struct field rst, unit;
	struct description *next;
};

struct section {
	struct str name;
	struct table by_name;
	struct description *first, *last;
	struct section *next;
};

/* The caller loads the three catalogs; the rest starts as zero. */
struct resolver {
	struct tree docs, previous;
	struct tree pending; /* changes to the docs that are not written yet */
	struct arena arena;
	struct table by_name;
	struct section *first, *last; /* in order of first appearance */
};

/* Checks all RST that ends up in the result, and the panels' own in any case. */
void resolve_all(struct resolver *resolver, const struct panels *panels,
		 struct validation *validation);

#endif
