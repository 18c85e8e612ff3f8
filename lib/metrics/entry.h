/* The fields of one entry of an architecture's catalog, and which source each is taken from. */
#ifndef CONFTSV_METRICS_ENTRY_H
#define CONFTSV_METRICS_ENTRY_H

#include "metrics/catalog.h"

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
	struct cited value;
	enum field_origin origin;
};

struct entry_fields {
	struct entry_field plain, rst, unit;
};

/* All but the panels. */
struct entry_sources {
	const struct tree *docs, *previous;
	const struct tree *pending; /* changes to the docs that are not written yet, or NULL */
	bool is_kept_by_hand;       /* then the docs are not used */
};

/* By the precedence in descmerge(1). Texts that have to be made go into the arena. */
struct entry_fields entry_resolve(const struct entry_sources *sources,
				  const struct described_metric *metric, struct arena *arena);

/* An existing entry's rst or, if it has none, its plain text as RST. */
struct entry_field entry_rst(const struct node *entry, struct str file, struct arena *arena);

#endif
