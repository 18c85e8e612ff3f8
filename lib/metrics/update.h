/* The rows that bring a catalog up to date. Each has the stamp of what it replaces or adds to. */
#ifndef CONFTSV_METRICS_UPDATE_H
#define CONFTSV_METRICS_UPDATE_H

#include "model/row_sink.h"

/* What becomes of the keys that only the old catalog has. */
enum update_rest { REST_IGNORED, REST_PASSED_ON, REST_REMOVED };

struct catalog_update {
	struct row_sink *sink;
	const struct tree *old; /* as catalog_load gives it */
	enum update_rest rest;
	bool only_changes; /* leave out the rows that say what the file says */
};

/* A `wanted` without a root gives no rows, so that a file is never emptied. */
void update_catalog(const struct catalog_update *update, const struct tree *wanted);

#endif
