/* The rules for a metric's peak: its constants, its pop, and the peaks of its namesakes. */
#ifndef CONFTSV_METRICS_PEAK_CHECK_H
#define CONFTSV_METRICS_PEAK_CHECK_H

#include "metrics/architecture.h"
#include "metrics/equation_samples.h"

struct sampled_column {
	struct samples samples;
	bool is_empirical; /* it uses a peak that was measured */
	uint32_t line;
};

/* What the rules need of one metric. */
struct metric_peak {
	struct sampled_column value, peak, pop;
	VEC(struct str) counters; /* of all its equations */
};

/* Reports each factor that is a power of two but for two swapped digits. */
void peak_check_constants(const struct expr *peak, struct findings *findings, uint32_t line);

void peak_check_pop(const struct metric_peak *metric, struct findings *findings);

/* Compares it with an earlier metric of that name, and keeps it for the later ones. */
void peak_check_namesakes(const struct metric_peak *metric, struct str name,
			  struct architecture *architecture, struct findings *findings);

#endif
