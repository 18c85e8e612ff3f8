/* The rules for one panel: its own id and title, its tables, and each of their metrics. */
#ifndef CONFTSV_METRICS_PANEL_CHECK_H
#define CONFTSV_METRICS_PANEL_CHECK_H

#include "metrics/metric_check.h"

/* Also adds the panel and its tables to the architecture, and sets the findings' file. */
void panel_check(struct metric_checker *checker, struct architecture *architecture,
		 const struct node *panel);

#endif
