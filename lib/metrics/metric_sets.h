/* A file of sets, whose entries "X.Y.Z: Label" name the metric at position Z of table 100X+Y. */
#ifndef CONFTSV_METRICS_METRIC_SETS_H
#define CONFTSV_METRICS_METRIC_SETS_H

#include "metrics/architecture.h"
#include "metrics/counter_budget.h"
#include "model/row_sink.h"

/*
 * Reports the entries that do not name their metric. With a sink, an entry whose label fits just
 * one metric gets a rename row instead of a finding. With a budget, for which the architecture
 * must keep its metrics, it also reports the sets that need more than one pass. Fails if the file
 * has another shape.
 */
bool metric_sets_check(const struct tree *sets, const struct architecture *architecture,
		       struct findings *findings, struct row_sink *renames,
		       struct counter_budget *budget, struct error *error);

#endif
