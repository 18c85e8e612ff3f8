/* The siblings of the metrics whose rows were seen lately, in bounded memory. */
#ifndef CONFTSV_METRICS_SIBLING_CACHE_H
#define CONFTSV_METRICS_SIBLING_CACHE_H

#include "base/hash_table.h"
#include "metrics/equation_lint.h"
#include "row/row.h"

struct cache_generation {
	struct arena arena;
	struct table metrics;
	size_t bytes;
};

/* All zero is empty. */
struct sibling_cache {
	struct cache_generation newer, older;
	struct buf key;
};

/* Those of the metric that the row is in, valid until the next call. */
struct siblings *sibling_cache_get(struct sibling_cache *recent, const struct row *row);

void sibling_cache_free(struct sibling_cache *recent);

#endif
