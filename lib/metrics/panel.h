/* What the panel configs of an architecture say about their metrics. */
#ifndef CONFTSV_METRICS_PANEL_H
#define CONFTSV_METRICS_PANEL_H

#include "base/mem.h"
#include "model/tree.h"

#define GENERAL_SECTION STR("General")

/* A scalar and where it stands. It is absent while `file` is empty. */
struct value {
	struct str text, tag;
	enum type type;
	struct str file;
	uint32_t line;
};

static inline bool value_is_present(struct value value)
{
	return value.file.len > 0;
}

/* One metric in one section. Names are path segments. */
struct metric {
	struct str section, name;
	bool listed, described; /* by a table; in metrics_description */
	struct value plain, rst, unit;
	struct str file;
	uint32_t line; /* of its description, else of its listing */
};

/* The caller sets `sections`, a mapping from table ids to names; the rest starts as zero. */
struct panels {
	const struct node *sections;
	struct arena arena;
	/* For each file: in the order of the descriptions, then the rest. */
	VEC(struct metric) metrics;
};

/* Parts that are missing or of another shape hold nothing. */
void panels_add(struct panels *panels, const struct tree *tree, struct arena *scratch);
void panels_free(struct panels *panels);

/* Absent unless the node is a scalar other than null. The texts are not copied. */
struct value value_of(const struct node *node, struct str file);

#endif
