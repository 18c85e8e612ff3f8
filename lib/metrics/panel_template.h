/* A template: the panels that every architecture must have, with their titles and tables. */
#ifndef CONFTSV_METRICS_PANEL_TEMPLATE_H
#define CONFTSV_METRICS_PANEL_TEMPLATE_H

#include "metrics/architecture.h"
#include "metrics/finding.h"

/* All zero is empty. */
struct panel_template {
	struct arena arena;
	struct tree tree;
	struct table by_id;
};

bool template_load(struct panel_template *template, const char *file, struct error *error);
void template_free(struct panel_template *template);

/* Compares one panel with the template. The caller has set the findings' file. */
void template_check_panel(const struct panel_template *template, const struct node *panel,
			  struct findings *findings);

/* After the architecture's last panel: reports those that it lacks, at the template's lines. */
void template_check_missing(const struct panel_template *template,
			    const struct architecture *architecture, struct findings *findings);

#endif
