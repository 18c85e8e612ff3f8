/*
 * Which section of the existing files a metric belongs in. The map of table ids is only a first
 * guess, since an id means different tables on different families, and people rename sections.
 */
#ifndef CONFTSV_METRICS_SECTION_CHOICE_H
#define CONFTSV_METRICS_SECTION_CHOICE_H

#include "metrics/panel_descriptions.h"

/*
 * Sets the section of each listed metric, by the order in descmerge(1). `docs` is NULL if the
 * previous file is kept by hand. The metrics then point into `previous`.
 */
void section_choice_apply(described_list *metrics, const struct tree *previous,
			  const struct tree *docs);

#endif
