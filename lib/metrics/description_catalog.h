/*
 * A catalog is a file of /SECTION/METRIC/rst and /unit: the docs, or an architecture's own file.
 * The latter is kept by hand if any entry also has `plain`, and is otherwise generated.
 */
#ifndef CONFTSV_METRICS_DESCRIPTION_CATALOG_H
#define CONFTSV_METRICS_DESCRIPTION_CATALOG_H

#include "metrics/panel_descriptions.h"
#include "model/row_sink.h"

/*
 * A file that does not exist gives a tree without a root, and so does NULL, under the name "-".
 * Other shapes than a catalog's are refused.
 */
bool catalog_load(struct tree *catalog, struct arena *arena, const char *name, struct error *error);
bool catalog_check_shape(const struct tree *catalog, struct error *error);

bool catalog_is_kept_by_hand(const struct tree *catalog);

/* NULL if there is none. */
const struct node *catalog_entry(const struct tree *catalog, struct str section, struct str name);

/*
 * The field in the metric's section, and failing that in General. In each, `pending` goes first,
 * unless it is NULL. Empty text is no rst, but it is a unit.
 */
struct located_scalar catalog_look_up(const struct tree *catalog, const struct tree *pending,
				      const struct described_metric *metric, const char *field);

/* Sets a field, adding what is missing above it. An absent value adds nothing. */
void catalog_put(struct tree *catalog, struct arena *arena, struct str section, struct str name,
		 const char *field, struct located_scalar value);

/* What becomes of the keys that only the old catalog has. */
enum update_rest { REST_IGNORED, REST_PASSED_ON, REST_REMOVED };

struct catalog_update {
	struct row_sink *sink;
	const struct tree *old; /* as catalog_load gives it */
	enum update_rest rest;
	bool only_changes; /* leave out the rows that say what the file says */
};

/*
 * Writes the rows that bring the catalog up to date, each with the stamp of what it replaces or
 * adds to. A `wanted` without a root gives no rows, so that a file is never emptied.
 */
void catalog_write_update(const struct catalog_update *update, const struct tree *wanted);

#endif
