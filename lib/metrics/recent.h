/* The siblings of the metrics whose rows were seen lately, in bounded memory. */
#ifndef CONFTSV_METRICS_RECENT_H
#define CONFTSV_METRICS_RECENT_H

#include "base/hash_table.h"
#include "metrics/lint.h"
#include "row/row.h"

struct metric_generation {
	struct arena arena;
	struct table metrics;
	size_t bytes;
};

/* All zero is empty. */
struct recent_metrics {
	struct metric_generation newer, older;
	struct buf key;
};

/* Those of the metric that the row is in, valid until the next call. */
struct siblings *recent_siblings(struct recent_metrics *recent, const struct row *row);

void recent_free(struct recent_metrics *recent);

#endif
