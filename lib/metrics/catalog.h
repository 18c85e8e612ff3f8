/* A file of /SECTION/METRIC/rst and /unit: the docs, or an architecture's own. */
#ifndef CONFTSV_METRICS_CATALOG_H
#define CONFTSV_METRICS_CATALOG_H

#include "metrics/panel.h"

/* NULL, or a file that does not exist, gives an empty one. Other shapes than that are refused. */
bool catalog_load(struct tree *catalog, struct arena *arena, const char *name, struct error *error);

/*
 * The field in the metric's section, and failing that in General. In each, `pending` goes first,
 * unless it is NULL. Empty text is no rst, but it is a unit.
 */
struct value catalog_look_up(const struct tree *catalog, const struct tree *pending,
			     const struct metric *metric, const char *field);

#endif
