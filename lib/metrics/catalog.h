/*
 * A catalog is a file of /SECTION/METRIC/rst and /unit: the docs, or an architecture's own file.
 * The latter is kept by hand if any entry also has `plain`, and is otherwise generated.
 */
#ifndef CONFTSV_METRICS_CATALOG_H
#define CONFTSV_METRICS_CATALOG_H

#include "metrics/described.h"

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
struct cited catalog_look_up(const struct tree *catalog, const struct tree *pending,
			     const struct described_metric *metric, const char *field);

/* Sets a field, adding what is missing above it. An absent value adds nothing. */
void catalog_put(struct tree *catalog, struct arena *arena, struct str section, struct str name,
		 const char *field, struct cited value);

#endif
