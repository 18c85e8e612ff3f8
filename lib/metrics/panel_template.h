/* Templates: the panels that an architecture must have, with their titles and tables. */
#ifndef CONFTSV_METRICS_PANEL_TEMPLATE_H
#define CONFTSV_METRICS_PANEL_TEMPLATE_H

#include "metrics/architecture.h"

struct panel_template {
	struct tree tree;
	struct table by_id;
};

/* An architecture must fit one of them. All zero is empty. */
struct panel_templates {
	struct arena arena;
	VEC(struct panel_template) list;
};

bool templates_load(struct panel_templates *templates, const char *file, struct error *error);
void templates_free(struct panel_templates *templates);

/* Compares a panel with each template, and keeps the findings in the architecture. */
void templates_check_panel(const struct panel_templates *templates,
			   struct architecture *architecture, const struct node *panel);

/*
 * After the architecture's last panel: reports and frees the findings of the template that has the
 * fewest. Panels that are missing count too, unless the input is incomplete.
 */
void templates_report(const struct panel_templates *templates, struct architecture *architecture,
		      bool is_incomplete, const struct findings *findings);

#endif
